// RUN: verify {} --property assertions --engine value => TRUE
// RUN: verify {} --property assertions --engine interval => TRUE
// RUN: verify {} --property assertions --engine octagon => TRUE
// RUN: verify {} --property assertions --engine bdd => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int turn(int depth) {
  if (depth <= 0) return 1;
  return turn(depth - 1) == 1 ? 2 : 1;
}

int main(void) {
  assert(turn(__VERIFIER_nondet_int()) != 3);
}

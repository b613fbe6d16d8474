// RUN: verify {} --property assertions --engine value => FALSE(assertions)
// RUN: verify {} --property assertions --engine bdd => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int turn(int depth) {
  if (depth <= 0) return 1;
  return turn(depth - 1) == 1 ? 3 : 1;
}

int main(void) {
  assert(turn(__VERIFIER_nondet_int()) != 3);
}

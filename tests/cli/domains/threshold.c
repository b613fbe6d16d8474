// Narrowing could not restore the bound, since the loop may leave the level as it is.
// RUN: verify {} --property assertions --engine interval => TRUE
// RUN: verify {} --property assertions --engine octagon => TRUE
// RUN: verify {} --property assertions --engine value => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  int level = 0;
  while (__VERIFIER_nondet_int()) {
    if (__VERIFIER_nondet_int() && level != 100000) level++;
  }
  assert(level <= 100000);
}

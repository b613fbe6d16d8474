// RUN: verify {} --property assertions --engine interval => UNKNOWN
// RUN: verify {} --property assertions --engine octagon => UNKNOWN
// RUN: verify {} --property assertions --engine value => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned char ticks = 200;
  while (__VERIFIER_nondet_int()) ticks++;
  assert(ticks >= 200);
}

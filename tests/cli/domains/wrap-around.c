// RUN: verify {} --property assertions --engine interval => TRUE
// RUN: verify {} --property assertions --engine octagon => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned char ticks = 200;
  while (__VERIFIER_nondet_int() && ticks < 255) ticks++;
  assert(ticks >= 200);
}

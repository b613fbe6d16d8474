// RUN: verify {} --property assertions --engine value => FALSE(assertions)
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned power = 1;
  while (__VERIFIER_nondet_int()) power = power * 4 % 101;
  assert(power != 4);
}

// More states than one formula should hold, so the checker takes them one by one.
// RUN: verify {} --property assertions --engine value => TRUE
#include <assert.h>
int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned power = 1;
  while (__VERIFIER_nondet_int()) power = power * 4 % 101;
  assert(power != 3);
}

// RUN: verify {} -- -fwrapv => FALSE(assertions)
#include <assert.h>
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  assert(abs(x) >= 0);
}

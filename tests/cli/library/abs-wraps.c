// RUN: verify {} -- -fwrapv => TRUE
#include <assert.h>
#include <limits.h>
#include <stdlib.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  assert(abs(x) >= 0 || x == INT_MIN);
}

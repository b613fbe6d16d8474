// Under -fwrapv signed arithmetic wraps.
// RUN: verify {} -- -fwrapv => TRUE
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  assert((x + 1 < x) == (x == 2147483647));
}

// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// RUN: verify {} --property assertions --engine impact => FALSE(assertions)
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int n = __VERIFIER_nondet_int(), a = 0, b = 0;
  if (n < 0) return 0;
  for (int i = 0; i < n; i++) {
    if (__VERIFIER_nondet_int()) {
      a += 1;
      b += 2;
    } else {
      a += 2;
      b += 2;
    }
  }
  assert(a + b == 3 * n);
}

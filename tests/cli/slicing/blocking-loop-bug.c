// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// CHECK: 42
// RUN: verify {} --property assertions --engine bmc => FALSE(assertions)
// The slice says nothing of the key, but the failing run needs the right one.
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  int x = __VERIFIER_nondet_int();
  while (__VERIFIER_nondet_int() != 42) {
  }
  assert(x >= 0);
}

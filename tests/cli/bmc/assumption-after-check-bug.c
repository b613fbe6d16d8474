// RUN: verify {} --engine bmc => FALSE(assertions)
// What is assumed after a check must not be assumed for it.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);
extern void __VERIFIER_assume(int);

int main(void) {
  int limit = __VERIFIER_nondet_int();
  __VERIFIER_assume(limit >= 0 && limit <= 12);
  for (int i = 0; i < limit; i++) {
    assert(i < 7);
    __VERIFIER_assume(i < 7);
  }
}

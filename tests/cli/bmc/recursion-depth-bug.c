// RUN: verify {} --engine bmc => FALSE(assertions)
// The bound of a recursion grows until no run goes deeper.
#include <assert.h>
extern int __VERIFIER_nondet_int(void);

int depth(int n) { return n <= 0 ? 0 : 1 + depth(n - 1); }

int main(void) {
  int n = __VERIFIER_nondet_int();
  if (n > 25) return 0;
  assert(depth(n) < 25);
}

// RUN: verify {} --property assertions --engine predicate => TRUE
// CHECK: Summaries
// RUN: verify {} --property assertions --engine impact => UNKNOWN
// CHECK: recursion of add
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static int add(int a, int b) { return b == 0 ? a : add(a + 1, b - 1); }

int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int();
  if (b >= 0) assert(add(a, b) == a + b);
}

// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// RUN: verify {} --property assertions => FALSE(assertions)
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static int f(int x) { return x > 100 ? x - 10 : f(f(x + 11)); }

int main(void) {
  int x = __VERIFIER_nondet_int();
  if (x <= 102) assert(f(x) == 91);
}

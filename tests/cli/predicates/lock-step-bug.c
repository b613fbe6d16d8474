// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// RUN: verify {} --property assertions --engine predicate --abstraction cartesian => FALSE(assertions)
// RUN: verify {} --property assertions --engine predicate --blocks single => FALSE(assertions)
// RUN: verify {} --property assertions --engine predicate --blocks functions => FALSE(assertions)
// RUN: verify {} --property assertions --engine impact => FALSE(assertions)
// RUN: verify {} --property assertions --engine impact --blocks single => FALSE(assertions)
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static unsigned next(unsigned n) { return n + 1; }

int main(void) {
  unsigned x = 0, y = 0;
  while (__VERIFIER_nondet_int()) {
    x = next(x);
    y = next(y);
  }
  assert(x == y && x != 3);
}

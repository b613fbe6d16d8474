// RUN: verify {} --property assertions --engine predicate => TRUE
// RUN: verify {} --property assertions --engine predicate --abstraction cartesian => TRUE
// RUN: verify {} --property assertions --engine predicate --blocks single => TRUE
// RUN: verify {} --property assertions --engine predicate --blocks functions => TRUE
// RUN: verify {} --property assertions --engine impact => TRUE
// RUN: verify {} --property assertions --engine impact --blocks single => TRUE
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

static unsigned next(unsigned n) { return n + 1; }

int main(void) {
  unsigned x = 0, y = 0;
  while (__VERIFIER_nondet_int()) {
    x = next(x);
    y = next(y);
  }
  assert(x == y);
}

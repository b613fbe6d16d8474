// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
// RUN: verify {} --property assertions --engine impact => FALSE(assertions)
#include <assert.h>

extern int __VERIFIER_nondet_int(void);

int main(void) {
  unsigned x = 1;
  while (__VERIFIER_nondet_int()) x += 4;
  assert(x != 13);
}

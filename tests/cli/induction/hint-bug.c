// RUN: verify {} --property assertions --engine k-induction --predicates {dir}/hint.predicates => FALSE(assertions)
// The hint is wrong, since only one word moves.
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned x = __VERIFIER_nondet_uint();
  unsigned y = __VERIFIER_nondet_uint() & ~x;
  while (__VERIFIER_nondet_uint()) {
    x <<= 1;
  }
  assert(x >> 31 == 0 || y >> 31 == 0);
}

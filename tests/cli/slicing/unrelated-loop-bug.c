// RUN: verify {} --property assertions --engine bmc => FALSE(assertions)
// RUN: verify {} --property assertions --engine predicate => FALSE(assertions)
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

static int locked;

static unsigned checksum(unsigned length) {
  unsigned sum = 0;
  while (length-- > 0) sum = sum * 31 + __VERIFIER_nondet_uint();
  return sum;
}

int main(void) {
  locked = 1;
  unsigned sum = checksum(__VERIFIER_nondet_uint());
  assert(locked && sum != 33);
  return sum == 0;
}

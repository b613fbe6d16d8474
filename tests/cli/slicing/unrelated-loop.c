// RUN: verify {} --property assertions --engine bmc --unwind 3 => TRUE
// CHECK: sliced away
// RUN: verify {} --property assertions --engine bmc --unwind 3 --no-slice => UNKNOWN
// RUN: verify {} --property assertions --engine predicate => TRUE
// CHECK: :14, in checksum: \true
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
  assert(locked);
  return sum == 0;
}

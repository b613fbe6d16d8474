// RUN: verify {} --property assertions --engine guess --unwind 2 => UNKNOWN
// RUN: verify {} --property assertions --engine guess --unwind 2 --predicates {dir}/hint.predicates => TRUE
// The words never share a bit, which no guess says.
#include <assert.h>

extern unsigned __VERIFIER_nondet_uint(void);

int main(void) {
  unsigned x = __VERIFIER_nondet_uint();
  unsigned y = __VERIFIER_nondet_uint() & ~x;
  while (__VERIFIER_nondet_uint()) {
    x <<= 1;
    y <<= 1;
  }
  assert(x >> 31 == 0 || y >> 31 == 0);
}

// Complex arithmetic is not supported.
// RUN: verify {} => UNKNOWN
// CHECK: _Complex
#include <assert.h>

extern double __VERIFIER_nondet_double(void);

int main(void) {
  _Complex double z = __VERIFIER_nondet_double();
  assert(z * z != -1);
}

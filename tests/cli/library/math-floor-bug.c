// The floor is not above its argument, unless that is no number.
// RUN: verify {} => FALSE(assertions)
#include <assert.h>
#include <math.h>

extern float __VERIFIER_nondet_float(void);

int main(void) {
  float x = __VERIFIER_nondet_float();
  assert(floorf(x) <= x);
}

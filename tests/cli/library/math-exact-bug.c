// Rounding, signs and classes are exact.
// RUN: verify {} => FALSE(assertions)
// RUN: verify {} --data-model ILP32 => FALSE(assertions)
#include <assert.h>
#include <math.h>

int main(void) {
  double half = -2.5, whole;
  assert(floor(half) == -3 && ceil(half) == -2 && trunc(half) == -2 && rint(half) == -2 && lround(half) == -3);
  assert(fabsf(half) == 2.5 && sqrt(6.25) == 2.5 && sqrtl(4) == 2 && copysign(1, half) == -1);
  assert(modf(half, &whole) == -0.5 && whole == -2 && fmin(NAN, half) == half && fmax(half, 0) == 0);
  assert(isnan(sqrt(half)) && isinf(HUGE_VAL) && signbit(half * 0) && fpclassify(half * 1e-310) == FP_SUBNORMAL);
  assert(round(half) == -2);
}

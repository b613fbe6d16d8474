// The functions of math.h whose results IEEE 754 fixes, in the default rounding mode.
#include "model.h"

#define DECLARE(type)                   \
  GENERIC type __predicant_fabs(type);  \
  GENERIC type __predicant_sqrt(type);  \
  GENERIC type __predicant_rint(type);  \
  GENERIC type __predicant_round(type); \
  GENERIC type __predicant_ceil(type);  \
  GENERIC type __predicant_floor(type); \
  GENERIC type __predicant_trunc(type);
DECLARE(float)
DECLARE(double)
DECLARE(long double)

#define WITH_SIGN_OF(x, y) (__builtin_signbit(y) ? -__predicant_fabs(x) : __predicant_fabs(x))

#define OF_ONE(type, name, result)   \
  EXPANDED type name(const type x) { \
    return result;                   \
  }
FOR_FLOATS(OF_ONE, fabs, __predicant_fabs(x))
FOR_FLOATS(OF_ONE, sqrt, (x < 0 ? SET_ERRNO(EDOM) : (void)0, __predicant_sqrt(x)))
FOR_FLOATS(OF_ONE, rint, __predicant_rint(x))
FOR_FLOATS(OF_ONE, nearbyint, __predicant_rint(x))
FOR_FLOATS(OF_ONE, round, __predicant_round(x))
FOR_FLOATS(OF_ONE, ceil, __predicant_ceil(x))
FOR_FLOATS(OF_ONE, floor, __predicant_floor(x))
FOR_FLOATS(OF_ONE, trunc, __predicant_trunc(x))

#define OF_TWO(type, name, result)                 \
  EXPANDED type name(const type x, const type y) { \
    return result;                                 \
  }
FOR_FLOATS(OF_TWO, copysign, WITH_SIGN_OF(x, y))
FOR_FLOATS(OF_TWO, fmin, x <= y || y != y ? x : y)
FOR_FLOATS(OF_TWO, fmax, x >= y || y != y ? x : y)
FOR_FLOATS(OF_TWO, fdim, x <= y ? 0 : x - y)

#define SPLIT(type, name, unused)                                            \
  EXPANDED type name(const type x, type* const whole) {                      \
    const type fraction = __builtin_isinf(x) ? 0 : x - __predicant_trunc(x); \
    *whole = __predicant_trunc(x);                                           \
    return WITH_SIGN_OF(fraction, x);                                        \
  }
FOR_FLOATS(SPLIT, modf, )

// Out of range the result is unspecified, which is not undefined.
#define TO_INTEGER(type, name, integer, rounding)                                                           \
  integer name(type x) {                                                                                    \
    const type whole = rounding(x);                                                                         \
    const type limit = 1ULL << (8 * sizeof(integer) - 1);                                                   \
    return -limit <= whole && whole < limit ? (integer)whole : APPROXIMATE(integer, #name " out of range"); \
  }
FOR_FLOATS(TO_INTEGER, lrint, long, __predicant_rint)
FOR_FLOATS(TO_INTEGER, lround, long, __predicant_round)
FOR_FLOATS(TO_INTEGER, llrint, long long, __predicant_rint)
FOR_FLOATS(TO_INTEGER, llround, long long, __predicant_round)

#define NOT_A_NUMBER(type, name, unused)          \
  EXPANDED type name(const char* const payload) { \
    return __builtin_nan("");                     \
  }
FOR_FLOATS(NOT_A_NUMBER, nan, )

// What the classification macros become in older headers.
#define CLASSIFY(type, name, result) \
  EXPANDED int name(const type x) {  \
    return result;                   \
  }
FOR_FLOATS(CLASSIFY, isnan, __builtin_isnan(x))
FOR_FLOATS(CLASSIFY, __isnan, __builtin_isnan(x))
FOR_FLOATS(CLASSIFY, isinf, __builtin_isinf_sign(x))
FOR_FLOATS(CLASSIFY, __isinf, __builtin_isinf_sign(x))
FOR_FLOATS(CLASSIFY, finite, __builtin_isfinite(x))
FOR_FLOATS(CLASSIFY, __finite, __builtin_isfinite(x))
FOR_FLOATS(CLASSIFY, __signbit, __builtin_signbit(x))
FOR_FLOATS(CLASSIFY, __fpclassify, __builtin_fpclassify(0, 1, 4, 3, 2, x))

// fesetround has no model, so the mode is always FE_TONEAREST.
EXPANDED int fegetround(void) {
  return 0;
}

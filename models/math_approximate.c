// The functions of math.h that we do not compute. Each gives any value that has the stated property, so a
// proof holds for the real function, and no counterexample may depend on the value.
#include "model.h"

#define IS_NAN(value) ((value) != (value))
#define WITHIN(low, high) (low <= result && result <= high)
#define MAGNITUDE(value) ((value) < 0 ? -(value) : (value))

#define RETURN_SUCH_THAT(type, name, property)                                              \
  const type result = APPROXIMATE(type, #name);                                             \
  __predicant_assume(property);                                                             \
  SET_ERRNO(APPROXIMATE(_Bool, #name) ? errno : APPROXIMATE(_Bool, #name) ? EDOM : ERANGE); \
  return result;

// The result is a number with the property inside the domain, and NaN outside it.
#define OF_ONE(type, name, domain, property)                                                \
  type name(type x) {                                                                       \
    RETURN_SUCH_THAT(type, name, (domain) ? !IS_NAN(result) && (property) : IS_NAN(result)) \
  }
FOR_FLOATS(OF_ONE, sin, __builtin_isfinite(x), WITHIN(-1, 1))
FOR_FLOATS(OF_ONE, cos, __builtin_isfinite(x), WITHIN(-1, 1))
FOR_FLOATS(OF_ONE, tan, __builtin_isfinite(x), 1)
FOR_FLOATS(OF_ONE, asin, -1 <= x && x <= 1, WITHIN(-1.5708f, 1.5708f))
FOR_FLOATS(OF_ONE, acos, -1 <= x && x <= 1, WITHIN(0, 3.1416f))
FOR_FLOATS(OF_ONE, atan, !IS_NAN(x), WITHIN(-1.5708f, 1.5708f))
FOR_FLOATS(OF_ONE, sinh, !IS_NAN(x), 1)
FOR_FLOATS(OF_ONE, cosh, !IS_NAN(x), result >= 1)
FOR_FLOATS(OF_ONE, tanh, !IS_NAN(x), WITHIN(-1, 1))
FOR_FLOATS(OF_ONE, asinh, !IS_NAN(x), 1)
FOR_FLOATS(OF_ONE, acosh, x >= 1, result >= 0)
FOR_FLOATS(OF_ONE, atanh, -1 <= x && x <= 1, 1)
FOR_FLOATS(OF_ONE, exp, !IS_NAN(x), x <= 0 ? WITHIN(0, 1) : result >= 1)
FOR_FLOATS(OF_ONE, exp2, !IS_NAN(x), x <= 0 ? WITHIN(0, 1) : result >= 1)
FOR_FLOATS(OF_ONE, expm1, !IS_NAN(x), x <= 0 ? WITHIN(-1, 0) : result >= 0)
FOR_FLOATS(OF_ONE, log, x >= 0, x <= 1 ? result <= 0 : WITHIN(0, x))
FOR_FLOATS(OF_ONE, log2, x >= 0, x <= 1 ? result <= 0 : WITHIN(0, x))
FOR_FLOATS(OF_ONE, log10, x >= 0, x <= 1 ? result <= 0 : WITHIN(0, x))
FOR_FLOATS(OF_ONE, log1p, x >= -1, x <= 0 ? result <= 0 : result >= 0)
FOR_FLOATS(OF_ONE, logb, !IS_NAN(x), 1)
FOR_FLOATS(OF_ONE, cbrt, !IS_NAN(x), x <= 0 ? result <= 0 : result >= 0)
FOR_FLOATS(OF_ONE, erf, !IS_NAN(x), WITHIN(-1, 1))
FOR_FLOATS(OF_ONE, erfc, !IS_NAN(x), WITHIN(0, 2))

#define OF_TWO(type, name, property)       \
  type name(type x, type y) {              \
    RETURN_SUCH_THAT(type, name, property) \
  }
#define DIVIDES (__builtin_isfinite(x) && y != 0 && !IS_NAN(y))
FOR_FLOATS(OF_TWO, pow, !(x > 0 && !IS_NAN(y)) || result >= 0)
FOR_FLOATS(OF_TWO, atan2, IS_NAN(x) || IS_NAN(y) ? IS_NAN(result) : WITHIN(-3.1416f, 3.1416f))
FOR_FLOATS(OF_TWO, hypot, IS_NAN(x) || IS_NAN(y) || result >= 0)
FOR_FLOATS(OF_TWO, nextafter,
           IS_NAN(x) || IS_NAN(y) ||
               (x < y   ? result > x
                : x > y ? result < x
                        : result == y))
FOR_FLOATS(OF_TWO, remainder, DIVIDES ? MAGNITUDE(result) < MAGNITUDE(y) : IS_NAN(result))
FOR_FLOATS(OF_TWO, fmod,
           !DIVIDES ? IS_NAN(result)
           : MAGNITUDE(x) < MAGNITUDE(y)
               ? result == x
               : MAGNITUDE(result) < MAGNITUDE(y) && (x < 0 ? result <= 0 : result >= 0))

#define SCALE(type, name, unused)                                                  \
  type name(type x, int exponent) {                                                \
    RETURN_SUCH_THAT(type, name, IS_NAN(x) || (x < 0 ? result <= 0 : result >= 0)) \
  }
FOR_FLOATS(SCALE, ldexp, )
FOR_FLOATS(SCALE, scalbn, )

#define SPLIT(type, name, unused)                                                                       \
  type name(type x, int* exponent) {                                                                    \
    *exponent = x == 0 ? 0 : (short)APPROXIMATE(int, #name);                                            \
    if (x == 0 || !__builtin_isfinite(x)) return x;                                                     \
    RETURN_SUCH_THAT(type, name, x < 0 ? -1 < result && result <= -0.5f : 0.5f <= result && result < 1) \
  }
FOR_FLOATS(SPLIT, frexp, )

#define FUSED(type, name, unused)     \
  type name(type x, type y, type z) { \
    return APPROXIMATE(type, #name);  \
  }
FOR_FLOATS(FUSED, fma, )

#define GAMMA(type, name, unused)   \
  type name(type x) {               \
    RETURN_SUCH_THAT(type, name, 1) \
  }
FOR_FLOATS(GAMMA, tgamma, )
FOR_FLOATS(GAMMA, lgamma, )

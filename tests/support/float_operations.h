#pragma once

#include <vector>

#include "ir/build.h"

namespace predicant::testing {

/// Each float operator, on two floats of one type or on an integer.
inline std::vector<ir::Expr> float_operations(ir::Expr x, ir::Expr y, ir::Expr whole) {
  const ir::Type type = x.type();
  std::vector terms{ir::float_add(x, y, type),     ir::float_multiply(x, y, type),
                    ir::float_divide(x, y, type),  ir::float_sqrt(x, type),
                    ir::float_less(x, y, type),    ir::float_equal(x, y, type),
                    ir::int_to_float(whole, type), ir::int_to_float(ir::extract(whole, 0, 5), type)};
  for (const ir::Expr term : {ir::float_negate(x, type), ir::float_abs(x, type)}) terms.push_back(term);
  for (int mode = 0; mode < 5; ++mode) terms.push_back(ir::float_round(x, type, ir::Rounding(mode)));
  for (const unsigned bits : {32, 64, 79})
    terms.push_back(ir::float_convert(x, type, ir::Type::floating(bits)));
  for (const unsigned bits : {7, 32, 64, 128}) terms.push_back(ir::float_to_int(x, type, bits));
  return terms;
}

}  // namespace predicant::testing

#pragma once

#include "ir/expr.h"

namespace predicant::transform {

/// The integers from `low` to `high`. An end is empty if there is none.
struct Range {
  ir::Expr low, high;
};

/// A range that holds each value of the variable for which the formula is true, as far as its linear
/// comparisons show one. The ends are free of quantifiers and of the variable.
Range range_of(ir::Expr variable, ir::Expr formula);

}  // namespace predicant::transform

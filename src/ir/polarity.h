#pragma once

#include <functional>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// A formula can only become truer where a positive part of it does, and only falser where a negative part
/// does.
struct Occurrence {
  Expr node;
  bool is_positive = true;
};

/// The nodes of the formula, once for each polarity that they have. What stands in a condition or a term has
/// both. It goes below a node only if `enters` says so.
std::vector<Occurrence> occurrences_in(Expr formula, const std::function<bool(Expr)>& enters);

}  // namespace predicant::ir

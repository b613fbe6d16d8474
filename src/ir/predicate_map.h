#pragma once

#include <map>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// Predicates by the function in which they are tracked; those of no_function are tracked everywhere.
using PredicateMap = std::map<FunctionId, std::vector<Expr>>;

}  // namespace predicant::ir

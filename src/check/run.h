#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "ir/evaluate.h"
#include "ir/program.h"

namespace predicant::check {

/// Evidence for FALSE: every choice that one execution makes. What it leaves out is 0, or for a NewObject
/// the counter. It is only a claim until the interpreter has replayed it.
struct Run {
  struct Value {
    ir::Integer scalar;
    ir::Valuation::Cells cells;  ///< For an array.
  };

  /// What variables hold before they are first written.
  std::unordered_map<ir::Expr, Value> initial;
  /// For each Havoc and NewObject, what it yields each time that it runs.
  std::map<ir::Site, std::vector<Value>> choices;
};

}  // namespace predicant::check

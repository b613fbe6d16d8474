#pragma once

#include <chrono>

#include "engines/refinement/numeric_hull.h"
#include "engines/refinement/path_invariants.h"

namespace predicant::engines {

struct HullProblem {
  std::vector<const encode::Transition*> steps;
  std::vector<ir::Expr> dimensions;
  NumericHull::Terms terms;
  /// States in which it holds get a hull apart from the others. May be true.
  ir::Expr distinction;
  std::chrono::milliseconds time_limit{};
  /// Whether a recursive function gets only the arguments that the steps pass. A summary needs it to get any.
  bool bounds_entries = false;
};

/// Facts that are inductive over the steps, for runs from any state at the start. None if time runs out.
FactsByPoint hull_fixpoint(encode::BlockGraph& graph, const HullProblem& problem);

}  // namespace predicant::engines

#pragma once

#include <optional>
#include <vector>

#include "smt/solver.h"

namespace predicant::smt {

/// `term <= 0`, or `term == 0`.
struct LinearConstraint {
  ir::Expr term;
  bool is_equation = false;
};

/// The constraint that a literal states, unless it is a disequation or no comparison.
std::optional<LinearConstraint> as_constraint(ir::Expr literal);

/// For constraints that together contradict the premises: a weight for each, such that the one inequality
/// `weighted sum <= 0`, which they imply, contradicts the premises too. `solver` is for queries on these.
std::optional<std::vector<ir::Integer>> farkas_weights(const std::vector<LinearConstraint>& constraints,
                                                       const std::vector<ir::Expr>& premises, Solver& solver);

}  // namespace predicant::smt

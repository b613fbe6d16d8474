#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "engines/slam/newton/symbolic_path.h"
#include "smt/solver_pool.h"

namespace predicant::engines::slam {

/// Conditions of a path that cannot all hold, though any fewer can: indices of its events, in order.
using Conflict = std::vector<size_t>;

class ConflictFinder {
 public:
  /// Conflicts that share no condition, the one that ends last first.
  std::vector<Conflict> conflicts_of(const SymbolicPath& path);
  /// Values under which the conditions hold, but for the last of each conflict. Empty if none are found.
  static std::optional<ir::Valuation> model_of(const SymbolicPath& path, std::span<const Conflict> conflicts);
  /// False if the solver cannot tell.
  bool contradict(const std::vector<ir::Expr>& formulas);

 private:
  std::shared_ptr<smt::Solver> solver();

  smt::SolverPool solvers_;
  std::unordered_map<ir::Expr, bool> is_contradiction_;
};

}  // namespace predicant::engines::slam

#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "engines/slam/newton/symbolic_path.h"
#include "ir/evaluate.h"

namespace predicant::engines::slam {

/// Conditions of a path that cannot all hold, though any fewer can: indices of its events, in order.
using Conflict = std::vector<size_t>;

enum class Effort : uint8_t {
  Quick,  ///< Of the conditions with bits, products or memory, only those are used that deny one another.
  Full,
};

class ConflictFinder {
 public:
  /// The one that ends last comes first.
  std::vector<Conflict> conflicts_of(const SymbolicPath& path, Effort effort);
  /// Values under which the conditions hold, but for the last of each conflict. Empty if none are found.
  static std::optional<ir::Valuation> model_of(const SymbolicPath& path, std::span<const Conflict> conflicts);
  /// False if the solver cannot tell.
  bool contradict(const std::vector<ir::Expr>& formulas);

 private:
  std::unordered_map<ir::Expr, bool> is_contradiction_;
};

}  // namespace predicant::engines::slam

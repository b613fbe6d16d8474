#include "smt/cores.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace predicant::smt {

std::optional<std::vector<size_t>> minimal_core(Solver& solver, const std::vector<ir::Expr>& background,
                                                const std::vector<ir::Expr>& candidates) {
  const auto shrink = [&](std::vector<size_t>& indices) {
    std::vector<ir::Expr> assumptions = background;
    for (const size_t index : indices) assumptions.push_back(candidates[index]);
    if (solver.check(assumptions) != Answer::Unsat) return false;
    const std::vector<ir::Expr> core = solver.core();
    std::unordered_set<ir::Expr> needed(core.begin(), core.end());
    std::erase_if(indices, [&](size_t index) { return needed.erase(candidates[index]) == 0; });
    return true;
  };
  std::vector<size_t> kept(candidates.size());
  std::iota(kept.begin(), kept.end(), 0);
  if (!shrink(kept)) return std::nullopt;
  for (size_t index = candidates.size(); index-- > 0;) {
    std::vector<size_t> fewer = kept;
    if (std::erase(fewer, index) > 0 && shrink(fewer)) kept = std::move(fewer);
  }
  return kept;
}

}  // namespace predicant::smt

// The search for the cubes of predicates that decide a formula: C2BP's F, for the formula and its negation.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "ir/expr.h"
#include "smt/solver.h"

namespace predicant::engines::slam::c2bp {

constexpr size_t most_candidates = 64;

/// A conjunction of candidates and their negations, one bit each.
struct Cube {
  uint64_t positive = 0, negative = 0;

  uint64_t members() const { return positive | negative; }
  bool contains(Cube part) const {
    return (part.positive & ~positive) == 0 && (part.negative & ~negative) == 0;
  }
};

/// The shortest consistent cubes that imply a formula, and those that imply its negation.
struct Implicants {
  std::vector<Cube> of_true, of_false;
};

/// Keeps every answer, so one serves all procedures and all rounds of refinement.
class CubeSearch {
 public:
  /// May miss cubes, if the solver is slow or they are very many.
  const Implicants& implicants(ir::Expr goal, const std::vector<ir::Expr>& candidates, unsigned longest);

  /// Sorted.
  const std::vector<ir::Expr>& variables(ir::Expr formula);
  /// One that suits the formulas. It has no assertions, and must be given none.
  std::shared_ptr<smt::Solver> solver_for(const std::vector<ir::Expr>& formulas);

 private:
  class Enumeration;
  struct SolverInUse {
    std::shared_ptr<smt::Solver> solver;
    uint64_t made_at_query = 0;
  };

  std::map<std::tuple<ir::Expr, std::vector<ir::Expr>, unsigned>, Implicants> answers_;
  std::set<std::vector<ir::Expr>> contradictions_;
  std::unordered_map<ir::Expr, std::vector<ir::Expr>> variables_;
  std::array<SolverInUse, 2> solvers_;
};

/// Whether the solvers can read it: it has no quantifier, and nothing that is not lowered.
bool is_plain(ir::Expr formula);

}  // namespace predicant::engines::slam::c2bp

#pragma once

#include <map>
#include <unordered_set>

#include "domains/predicate/precision.h"
#include "smt/solver_pool.h"

namespace predicant::domains {

/// A Boolean combination of predicates.
struct Region {
  bdd::Bdd diagram;
  PredicateSet predicates;  ///< Those that it was computed for.
};

/// The abstract post of a block.
class Abstractor {
 public:
  struct Query {
    const Region& from;
    const encode::Transition& step;
    ir::Expr assumption;
    const std::vector<unsigned>& predicates;
  };

  Abstractor(bdd::Atoms& atoms, smt::SolverPool& solvers) : atoms_(atoms), solvers_(solvers) {}

  /// The strongest Boolean combination of the predicates that holds after the step, less what is `seen`.
  bdd::Bdd boolean(const Query& query, const bdd::Bdd& seen);
  /// The strongest conjunction of the predicates and their negations that holds after the step.
  bdd::Bdd cartesian(const Query& query);

 private:
  /// How the predicates after a step come about.
  struct Division {
    bdd::Bdd::Cube fixed;                              ///< Constants decide them.
    std::vector<std::pair<unsigned, ir::Expr>> asked;  ///< The solver does, from these formulas.
    std::vector<unsigned> carried;                     ///< The step has nothing to do with them.
    /// The other predicates of the region before: those that the step bears on, and the rest.
    std::vector<unsigned> touched, dropped;
  };

  Division divide(const Query& query, bool may_carry);
  ir::Expr after(const encode::Transition& step, unsigned predicate);
  const std::unordered_set<ir::Expr>& variables(ir::Expr formula);

  bdd::Atoms& atoms_;
  smt::SolverPool& solvers_;
  std::map<std::pair<const encode::Transition*, unsigned>, ir::Expr> afters_;
  std::unordered_map<ir::Expr, std::unordered_set<ir::Expr>> variables_;
};

}  // namespace predicant::domains

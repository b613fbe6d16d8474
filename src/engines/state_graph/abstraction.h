#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bdd/atoms.h"
#include "engines/state_graph/commands.h"
#include "ir/build.h"
#include "smt/solver_pool.h"

namespace predicant::engines::state_graph {

/// Truth values for some of the predicates of a point, by their numbers there.
using Cube = bdd::Bdd::Cube;

inline ir::Expr literal(ir::Expr formula, bool value) {
  return value ? formula : !formula;
}

/// The predicates of each control point, and the solvers that answer questions about them.
class Abstraction {
 public:
  Abstraction(const Steps& steps, const System& system) : steps_(steps), system_(system) {}

  const Steps& steps() const { return steps_; }
  const System& system() const { return system_; }
  const Command& command(size_t index) const { return system_.commands[index]; }

  /// False if the point has it already, or if it is constant or about dead variables there.
  bool track(PointId point, ir::Expr predicate);
  const std::vector<ir::Expr>& predicates(PointId point) { return tracked_[point].given; }
  /// The predicates with what is known at the point built in, as it is in the commands.
  const std::vector<ir::Expr>& before(PointId point) { return tracked_[point].folded; }
  /// For each predicate of the target: when the command makes it true.
  std::vector<ir::Expr> after(const Command& command);
  /// The number at the point of a predicate that is exactly this formula.
  std::optional<unsigned> find(PointId point, ir::Expr formula);

  /// The concrete states that a cube or a diagram stands for.
  std::vector<ir::Expr> meaning(PointId point, const Cube& cube);
  ir::Expr meaning(PointId point, const bdd::Bdd& states) { return tracked_[point].atoms.formula(states); }

  /// For questions about the command. Assertions have to be guarded by a symbol of the caller's.
  std::shared_ptr<smt::Solver> solver_for(size_t command);
  static std::unique_ptr<smt::Solver> solver_for(std::span<const ir::Expr> formulas);
  /// Counts as one query, however many times the solver has to call its back end.
  smt::Answer ask(smt::Solver& solver, std::span<const ir::Expr> formulas);
  uint64_t queries() const { return queries_; }

 private:
  struct Tracked {
    std::vector<ir::Expr> given, folded;
    bdd::Atoms atoms;
  };

  const Steps& steps_;
  const System& system_;
  std::map<PointId, Tracked> tracked_;
  smt::SolverPool solvers_;
  uint64_t queries_ = 0;
};

}  // namespace predicant::engines::state_graph

#pragma once

#include <variant>

#include "check/verdict.h"
#include "engines/refinement/separator.h"

namespace predicant::engines {

/// Decides whether an abstract route can be run, and explains why not.
///
/// Lemmas are relative to the route's states: each follows by one step from the state and the lemma before
/// it. They are found backwards, and end at the pivot, the last state that is precise enough as it is.
class Refiner {
 public:
  Refiner(encode::BlockGraph& graph, smt::SolverPool& solvers);

  /// For a route from the start to the error: the checker's verdict on a run along it, or else lemmas that
  /// refute it. There are none unless they are `wanted` and can be found.
  std::variant<check::Verdict, std::vector<Lemma>> analyse(const Route& route, bool wanted);
  /// Lemmas that lead from the route's first state to `goal` at its end, if it holds there.
  std::optional<std::vector<Lemma>> establish(const Route& route, ir::Expr goal);

 private:
  struct Attempt;

  std::vector<Lemma> refute(const Route& route, smt::Solver& paths);
  std::optional<std::vector<Lemma>> interpolate(const Route& route, encode::Path& start, ir::Expr goal,
                                                smt::Solver& paths, const FactsByPoint& invariants = {});
  bool explain(const Route& route, ir::Expr goal, Attempt& attempt);
  ir::Expr over_interface(const encode::Transition& step, ir::Expr formula);
  bool refutes_a_loop_again(const std::vector<Lemma>& lemmas);

  RefinementContext context_;
  PathInvariants path_invariants_;
  encode::Path::Forgetting forgetting_;
  encode::Path exact_, without_counters_;
  std::set<ir::Site> refuted_loops_;
};

}  // namespace predicant::engines

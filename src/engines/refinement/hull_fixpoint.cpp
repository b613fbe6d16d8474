// Symbolic abstraction (Reps, Sagiv and Yorsh, 2004): ask the solver for a step that leaves the hull, and add
// the state that it reaches. This needs no transfer functions, and is exact about wrap-around.
#include "engines/refinement/hull_fixpoint.h"

#include <algorithm>

#include "ir/build.h"
#include "smt/alternating.h"
#include "smt/deadline.h"

namespace predicant::engines {
namespace {

using encode::PointId;
using encode::Transition;
using ir::Expr;

class Fixpoint {
 public:
  Fixpoint(encode::BlockGraph& graph, const HullProblem& problem)
      : graph_(graph), problem_(problem), deadline_(problem.time_limit) {}

  FactsByPoint solve() {
    std::vector<const Transition*> steps = problem_.steps;
    std::erase_if(steps, [&](const Transition* step) {
      return step->target == encode::Blocks::error || has_any_state(step->target);
    });
    std::set<size_t> pending;
    for (size_t i = 0; i < steps.size(); ++i) pending.insert(i);
    while (!pending.empty()) {
      const Transition& step = *steps[pending.extract(pending.begin()).value()];
      const std::optional<bool> changed = saturate(step);
      if (!changed) return {};
      for (size_t i = 0; *changed && i < steps.size(); ++i) {
        const bool returns_from_it = steps[i]->callee && steps[i]->callee->exit == step.target;
        if (steps[i]->source == step.target || returns_from_it) pending.insert(i);
      }
    }
    FactsByPoint all;
    for (const Transition* step : steps) all[step->target] = facts(step->target);
    return all;
  }

 private:
  struct Case {
    Expr condition;
    NumericHull hull;
  };

  bool has_any_state(PointId point) const {
    return point == encode::Blocks::start ||
           (!problem_.bounds_entries && graph_.point(point).kind == encode::Point::Kind::Entry);
  }

  std::vector<Case>& cases(PointId point) {
    std::vector<Case>& made = cases_[point];
    if (!made.empty()) return made;
    std::vector<Expr> dimensions = problem_.dimensions;
    std::erase_if(dimensions, [&](Expr dimension) { return !graph_.is_live(point, dimension); });
    NumericHull::Terms terms = problem_.terms;
    std::erase_if(terms, [&](const auto& entry) { return !graph_.is_live(point, entry.first); });
    const Expr split = graph_.is_live(point, problem_.distinction) ? problem_.distinction : ir::boolean(true);
    for (const Expr condition : {split, !split}) {
      if (!condition.is_false()) made.push_back({condition, {dimensions, terms}});
    }
    return made;
  }

  std::vector<Expr> facts(PointId point) {
    std::vector<Expr> all;
    if (has_any_state(point)) return all;
    for (const Case& one : cases(point)) {
      for (const Expr fact : one.hull.facts()) all.push_back(ir::implies(one.condition, fact));
    }
    return all;
  }

  /// Whether the target's hull had to grow to hold all that the step reaches. Nothing if we cannot tell.
  std::optional<bool> saturate(const Transition& step) {
    std::unique_ptr<smt::Solver>& solver = solvers_[&step];
    if (!solver) {
      solver = smt::make_alternating_solver(smt::Encoding::Integers);
      solver->set_time_limit(problem_.time_limit / 2);
      solver->add(step.guard);
    }
    for (bool changed = false; !deadline_.passed(); changed = true) {
      std::vector<Expr> assumptions = facts(step.source);
      if (step.callee) {
        for (const Expr fact : facts(step.callee->exit))
          assumptions.push_back(step.callee->at_exit.evaluate(fact));
      }
      std::vector<Expr> escapes = facts(step.target);
      for (Expr& fact : escapes) fact = !step.values.evaluate(fact);
      assumptions.push_back(ir::any_of(std::move(escapes)));
      const smt::Answer answer = solver->check(assumptions);
      if (answer != smt::Answer::Sat)
        return answer == smt::Answer::Unsat ? std::optional(changed) : std::nullopt;
      ir::Valuation model = solver->model();
      for (Case& one : cases(step.target)) {
        if (!model.holds(step.values.evaluate(one.condition))) continue;
        std::vector<ir::Integer> values;
        for (const Expr dimension : one.hull.dimensions())
          values.push_back(model(step.values.evaluate(dimension)));
        one.hull.add(values);
      }
    }
    return std::nullopt;
  }

  encode::BlockGraph& graph_;
  const HullProblem& problem_;
  smt::Deadline deadline_;
  std::map<PointId, std::vector<Case>> cases_;
  std::map<const Transition*, std::unique_ptr<smt::Solver>> solvers_;
};

}  // namespace

FactsByPoint hull_fixpoint(encode::BlockGraph& graph, const HullProblem& problem) {
  return Fixpoint(graph, problem).solve();
}

}  // namespace predicant::engines

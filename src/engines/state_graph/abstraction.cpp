#include "engines/state_graph/abstraction.h"

#include <algorithm>

#include "ir/quantifier.h"
#include "ir/walk.h"
#include "smt/instances.h"

namespace predicant::engines::state_graph {

using ir::Expr;

bool Abstraction::track(PointId point, Expr predicate) {
  const auto is_live = [&](Expr variable) { return steps_.live(point).contains(variable); };
  if (point == encode::Blocks::start || point == encode::Blocks::error ||
      !std::ranges::all_of(ir::variables_of(predicate), is_live))
    return false;
  const Expr folded = system_.known.at(point).evaluate(predicate);
  if (folded.is_constant() || find(point, folded) || find(point, !folded)) return false;
  Tracked& tracked = tracked_[point];
  tracked.given.push_back(predicate);
  tracked.folded.push_back(folded);
  tracked.atoms.index(folded);
  return true;
}

std::vector<Expr> Abstraction::after(const Command& command) {
  std::vector<Expr> formulas = predicates(command.target);
  for (Expr& formula : formulas) formula = command.values.evaluate(formula);
  return formulas;
}

std::optional<unsigned> Abstraction::find(PointId point, Expr formula) {
  const std::vector<Expr>& formulas = before(point);
  const auto found = std::ranges::find(formulas, formula);
  if (found == formulas.end()) return std::nullopt;
  return static_cast<unsigned>(found - formulas.begin());
}

std::vector<Expr> Abstraction::meaning(PointId point, const Cube& cube) {
  std::vector<Expr> literals;
  for (const auto& [predicate, value] : cube) literals.push_back(literal(before(point)[predicate], value));
  return literals;
}

std::shared_ptr<smt::Solver> Abstraction::solver_for(size_t command) {
  const Command& step = system_.commands[command];
  if (ir::is_quantified(step.guard) || std::ranges::any_of(before(step.source), ir::is_quantified) ||
      std::ranges::any_of(before(step.target), ir::is_quantified) ||
      std::ranges::any_of(after(step), ir::is_quantified)) {
    return smt::make_instantiating_solver();
  }
  return solvers_[static_cast<uint32_t>(command)];
}

std::unique_ptr<smt::Solver> Abstraction::solver_for(std::span<const Expr> formulas) {
  return std::ranges::any_of(formulas, ir::is_quantified) ? smt::make_instantiating_solver()
                                                          : smt::make_alternating_solver();
}

smt::Answer Abstraction::ask(smt::Solver& solver, std::span<const Expr> formulas) {
  ++queries_;
  return solver.check(formulas);
}

}  // namespace predicant::engines::state_graph

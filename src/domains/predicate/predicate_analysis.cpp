#include "domains/predicate/predicate_analysis.h"

#include "ir/walk.h"

namespace predicant::domains {
namespace {

using bdd::Bdd;
using ir::Expr;

/// The region, or until it is adjusted, its successors by the step.
struct PredicateState final : State {
  explicit PredicateState(Region from, const encode::Transition* by = nullptr, Expr given = {})
      : region(std::move(from)), step(by), assumption(given) {}

  Region region;
  const encode::Transition* step;
  Expr assumption;
};

const Region& region_of(const State& state) {
  return static_cast<const PredicateState&>(state).region;
}

Bdd union_of(std::span<const StatePtr> states) {
  Bdd all;
  for (const StatePtr& state : states) all |= region_of(*state).diagram;
  return all;
}

}  // namespace

PredicateAnalysis::PredicateAnalysis(encode::BlockGraph& graph, smt::SolverPool& solvers, Mode mode,
                                     const ir::PredicateMap& given)
    : mode_(mode), precision_(graph, atoms_, given), abstractor_(atoms_, solvers) {}

StatePtr PredicateAnalysis::initial() {
  return std::make_shared<PredicateState>(
      Region{Bdd::constant(true), std::make_shared<std::vector<unsigned>>()});
}

std::vector<StatePtr> PredicateAnalysis::transfer(const StatePtr& state, const encode::Transition& step,
                                                  Expr assumption) {
  return {std::make_shared<PredicateState>(region_of(*state), &step, assumption)};
}

StatePtr PredicateAnalysis::adjust(StatePtr state, encode::PointId point, std::span<const StatePtr> reached) {
  const auto& pending = static_cast<const PredicateState&>(*state);
  const PredicateSet predicates = precision_.at(point);
  const Abstractor::Query query{pending.region, *pending.step, pending.assumption, *predicates};
  const Bdd diagram =
      mode_ == Mode::Boolean ? abstractor_.boolean(query, union_of(reached)) : abstractor_.cartesian(query);
  return diagram.is_false() ? nullptr : std::make_shared<PredicateState>(Region{diagram, predicates});
}

bool PredicateAnalysis::stop(const StatePtr& state, std::span<const StatePtr> reached) {
  return region_of(*state).diagram.implies(union_of(reached));
}

bool PredicateAnalysis::covers(const State& larger, const State& smaller) {
  return region_of(smaller).diagram.implies(region_of(larger).diagram);
}

Expr PredicateAnalysis::formula(const State& state) {
  return atoms_.formula(region_of(state).diagram);
}

/// A conjunction cannot say "a or b" with the predicates a and b, so there a clause is a predicate itself.
bool PredicateAnalysis::refine(encode::PointId point, Expr fact) {
  bool grew = false;
  for (const Expr predicate : mode_ == Mode::Boolean ? ir::atoms_of(fact) : ir::conjuncts_of(fact)) {
    if (!predicate.is_constant()) grew = precision_.add(point, predicate) || grew;
  }
  return grew;
}

}  // namespace predicant::domains

// A block has too many paths to try each, and joining inside it would lose its conditions. So a solver picks
// a path that leads outside the result so far, until there is none (path focusing: Monniaux and Gonnord,
// 2011). An operation that wraps around and one that does not are different paths, each of them linear.
#include "domains/numeric/numeric_analysis.h"

#include "domains/landmarks.h"
#include "domains/numeric/path_bounds.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "smt/implicant.h"

namespace predicant::domains {
namespace {

using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Op;

struct NumericState final : State {
  explicit NumericState(Box bounds, unsigned count = 0) : box(std::move(bounds)), merges(count) {}
  Box box;
  unsigned merges;
};

const NumericState& cast(const State& state) {
  return static_cast<const NumericState&>(state);
}

/// Without the relations that the intervals imply. A state keeps those only because a join may not imply
/// them.
Expr formula_of(const Box& box) {
  Box intervals;
  for (const Box::Entry& entry : box.entries()) {
    if (entry.term.is(Op::Variable)) intervals.set(entry.term, entry.bounds());
  }
  BoxEvaluator evaluator(intervals);
  std::vector<Expr> facts;
  for (const Box::Entry& entry : box.entries()) {
    const Expr fact = lies_in(entry.term, entry.bounds());
    if (entry.term.is(Op::Variable)) {
      facts.push_back(fact);
      continue;
    }
    for (const Expr half : ir::conjuncts_of(fact)) {
      if (!evaluator.simplify(half).is_true()) facts.push_back(half);
    }
  }
  return ir::all_of(std::move(facts));
}

/// The literals of a path, with `a != b` as the inequality that holds in the model.
std::vector<Expr> convex(std::vector<Expr> literals, ir::Valuation& model) {
  for (Expr& literal : literals) {
    if (!literal.is(Op::Not) || !literal[0].is(Op::Equal)) continue;
    const Expr term = literal[0][0];
    const Expr constant = ir::number(literal[0].value());
    literal = model(term) < constant.value() ? ir::less(term, constant) : ir::less(constant, term);
  }
  return literals;
}

class NumericAnalysis final : public Analysis {
 public:
  NumericAnalysis(encode::BlockGraph& graph, smt::SolverPool& solvers, bool relational)
      : graph_(graph), solvers_(solvers), landmarks_(graph) {
    if (relational) packs_.emplace(graph);
  }

  StatePtr initial() override { return std::make_shared<NumericState>(Box()); }

  std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                 Expr assumption) override {
    const std::optional<Box> after = successors(cast(*state).box, step, assumption);
    if (!after) return {};
    return {std::make_shared<NumericState>(*after)};
  }

  StatePtr join(const StatePtr& a, const StatePtr& b) override {
    return std::make_shared<NumericState>(cast(*a).box.hull(cast(*b).box));
  }

  StatePtr merge(const StatePtr& state, const StatePtr& reached, encode::PointId point) override {
    const NumericState& old = cast(*reached);
    Box merged = old.box.hull(cast(*state).box);
    const bool may_repeat =
        graph_.point(point).kind != encode::Point::Kind::Inside || graph_.blocks().is_loop_head(point);
    if (may_repeat && old.merges >= plain_joins) {
      for (const Box::Entry& entry : std::vector(merged.entries())) {
        merged.set(entry.term, widen(entry.term, old.box.get(entry.term), entry.bounds(), old.merges));
      }
    }
    return std::make_shared<NumericState>(std::move(merged), old.merges + 1);
  }

  bool widens() const override { return true; }
  bool covers(const State& larger, const State& smaller) override {
    return cast(larger).box.covers(cast(smaller).box);
  }
  Expr formula(const State& state) override { return formula_of(cast(state).box); }

 private:
  static constexpr unsigned plain_joins = 2;
  static constexpr unsigned merges_with_thresholds = 40;

  /// An end that has moved goes on to the next threshold.
  Bounds widen(Expr term, const Bounds& was, const Bounds& now, unsigned merges) {
    Bounds wide{now.low < was.low ? term.bounds().low : now.low,
                now.high > was.high ? term.bounds().high : now.high};
    if (merges > merges_with_thresholds) return wide;
    const auto offer = [&](const Integer& threshold) {
      if (threshold <= now.low) wide.low = std::max(wide.low, threshold);
      if (threshold >= now.high) wide.high = std::min(wide.high, threshold);
    };
    for (const int small : {-1, 0, 1}) offer(small);
    for (const Integer& cut : landmarks_.cuts(term)) {
      offer(cut);
      offer(cut + 1);
    }
    std::ranges::for_each(landmarks_.assigned(term), offer);
    return wide;
  }

  std::vector<Pack> packs_at(encode::PointId point) {
    std::vector<Expr> variables = live_scalars(graph_, point);
    std::erase_if(variables, [](Expr variable) { return variable.type().is_float(); });
    return packs_ ? packs_->divide(variables) : std::vector<Pack>{variables};
  }

  std::optional<Box> successors(const Box& before, const encode::Transition& step, Expr assumption) {
    constexpr unsigned most_paths = 60;
    BoxEvaluator evaluator(before);
    const Expr guard = evaluator.simplify(step.guard && assumption);
    if (guard.is_false()) return std::nullopt;
    const std::vector<Pack> packs = packs_at(step.target);
    encode::Store values;
    for (const Pack& pack : packs) {
      for (const Expr variable : pack) values.set(variable, evaluator.simplify(step.values.get(variable)));
    }

    const auto solver = solvers_[step.source];
    if (step.target != encode::Blocks::error) solver->set_time_limit(std::chrono::milliseconds(500));
    const Expr start = formula_of(before);
    std::optional<Box> found;
    for (unsigned i = 0; i < most_paths; ++i) {
      const Expr outside = found ? !values.evaluate(formula_of(*found)) : ir::boolean(true);
      const smt::Answer answer = solver->check(std::vector{start, guard, outside});
      if (answer == smt::Answer::Unsat) return found;
      if (answer == smt::Answer::Unknown) break;
      ir::Valuation model = solver->model();
      smt::Implicant path(model);
      path.justify(guard);
      encode::Store on_path;
      values.for_each([&](Expr variable, Expr value) { on_path.set(variable, path.resolve(value)); });
      const std::optional<Box> after =
          PathBounds(before, convex(path.literals(), model)).after(packs, on_path, packs_.has_value());
      if (!after) break;
      found = found ? found->hull(*after) : *after;
    }
    // All paths at once, with only the conditions that they share.
    return PathBounds(before, ir::conjuncts_of(guard)).after(packs, values, packs_.has_value());
  }

  encode::BlockGraph& graph_;
  smt::SolverPool& solvers_;
  Landmarks landmarks_;
  std::optional<Packs> packs_;
};

}  // namespace

std::unique_ptr<Analysis> make_interval_analysis(encode::BlockGraph& graph, smt::SolverPool& solvers) {
  return std::make_unique<NumericAnalysis>(graph, solvers, false);
}

std::unique_ptr<Analysis> make_octagon_analysis(encode::BlockGraph& graph, smt::SolverPool& solvers) {
  return std::make_unique<NumericAnalysis>(graph, solvers, true);
}

}  // namespace predicant::domains

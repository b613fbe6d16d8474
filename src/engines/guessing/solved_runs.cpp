#include "engines/guessing/solved_runs.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "check/run_from_model.h"
#include "encode/path.h"
#include "ir/build.h"
#include "smt/alternating.h"
#include "smt/deadline.h"

namespace predicant::engines {
namespace {

using encode::PointId;
using encode::Transition;
using ir::Expr;

constexpr unsigned most_visits = 3;
constexpr size_t most_choices = 1 << 22;

/// The value of a counter after some rounds, if one round turns it into `next`. Otherwise empty.
Expr after_rounds(Expr variable, Expr next, Expr rounds) {
  if (variable.sort() != ir::Sort::Int) return {};
  const bool wraps = next.is(ir::Op::Wrap);
  const Expr stride = (wraps ? next[0] : next) - variable;
  if (!stride.is_constant()) return {};
  return wraps ? ir::wrap(variable + rounds * stride, next.type()) : variable + rounds * stride;
}

class PathSearch {
 public:
  PathSearch(encode::BlockGraph& graph, std::chrono::milliseconds limit) : graph_(graph), deadline_(limit) {
    solver_->set_time_limit(limit / 4);
  }

  void run(const std::function<bool(const SolvedRun&)>& use) {
    std::vector<unsigned> visits(graph_.size());
    for (std::deque pending{Prefix{&start_}}; !pending.empty(); pending.pop_front()) {
      for (const Transition* step : graph_.leaving(pending.front().end)) {
        const bool is_error = step->target == encode::Blocks::error;
        if (deadline_.passed()) return;
        if (step->callee || (!is_error && visits[step->target] >= most_visits)) continue;
        Prefix longer = extend(pending.front(), *step);
        const std::optional<SolvedRun> run = solve(longer);
        if (!run) continue;
        if (!use(*run)) return;
        if (is_error) continue;
        ++visits[step->target];
        const Transition* leap = step->source != step->target ? leap_at(step->target) : nullptr;
        pending.push_back(leap != nullptr ? extend_by_leap(longer, *leap) : std::move(longer));
      }
    }
  }

 private:
  /// The choices from `first` up to `last` are made once in each round.
  struct Repetition {
    size_t first, last;
    Expr rounds;
  };
  struct Prefix {
    encode::Path* path;
    PointId end = encode::Blocks::start;
    size_t choices = 0;
    std::vector<Repetition> repetitions;
  };

  static Prefix extend(const Prefix& prefix, const Transition& step) {
    return {&prefix.path->then(step), step.target, prefix.choices + step.choices->size(), prefix.repetitions};
  }

  Prefix extend_by_leap(const Prefix& prefix, const Transition& leap) const {
    Prefix longer = extend(prefix, leap);
    longer.repetitions.push_back({prefix.choices, longer.choices, longer.path->at_end(rounds_taken_)});
    return longer;
  }

  /// Any number of rounds, of which the first and the last meet the guard, all with the same choices. What is
  /// not a counter becomes arbitrary.
  const Transition* leap_at(PointId head) {
    if (const auto found = leaps_.find(head); found != leaps_.end()) return &found->second;
    const std::vector<const Transition*>& leaving = graph_.leaving(head);
    const auto found = std::ranges::find(leaving, head, &Transition::target);
    if (found == leaving.end() || (*found)->callee) return nullptr;
    const Transition& round = **found;
    const Expr rounds = ir::make_symbol("rounds", ir::Type::integer(32, false));
    const Expr none = ir::equal(rounds, ir::number(0));
    Transition leap = round;
    encode::Store before_last;
    bool has_counter = false;
    round.values.for_each([&](Expr variable, Expr next) {
      if (!graph_.live(head).contains(variable)) return;
      if (const Expr value = after_rounds(variable, next, rounds)) {
        has_counter = true;
        leap.values.set(variable, value);
        before_last.set(variable, after_rounds(variable, next, rounds - ir::number(1)));
      } else {
        leap.values.set(variable, ir::ite(none, variable, ir::make_symbol_like(variable)));
      }
    });
    if (!has_counter) return nullptr;
    leap.values.set(rounds_taken_, rounds);
    leap.guard = none || (round.guard && before_last.evaluate(round.guard));
    return &leaps_.emplace(head, std::move(leap)).first->second;
  }

  /// Few rounds are preferred.
  std::optional<SolvedRun> solve(const Prefix& prefix) {
    std::optional<ir::Valuation> model;
    for (const unsigned bits : {32, 22, 12, 4}) {
      std::vector<Expr> demands{prefix.path->formula()};
      for (const Repetition& repetition : prefix.repetitions) {
        demands.push_back(ir::less(repetition.rounds, ir::number(ir::Integer::power_of_two(bits))));
      }
      if (model && model->holds(ir::all_of(demands))) continue;
      if (solver_->check(demands) != smt::Answer::Sat) break;
      model = solver_->model();
    }
    if (!model) return std::nullopt;
    const std::vector<encode::ChoicePoint> once = prefix.path->choices();
    std::vector<encode::ChoicePoint> all;
    size_t done = 0;
    uint64_t all_rounds = 0;
    const auto append = [&](size_t first, size_t last) {
      for (size_t i = first; i < last; ++i) all.push_back(once[i]);
    };
    for (const auto& [first, last, rounds] : prefix.repetitions) {
      append(std::exchange(done, last), first);
      const auto count = static_cast<size_t>((*model)(rounds).to_int64());
      all_rounds += count;
      if (all.size() + count * (last - first) > most_choices) return std::nullopt;
      for (size_t i = 0; first < last && i < count; ++i) append(first, last);
    }
    append(done, once.size());
    return SolvedRun{check::run_from_model(graph_.program(), all, *model), all_rounds};
  }

  encode::BlockGraph& graph_;
  smt::Deadline deadline_;
  std::unique_ptr<smt::Solver> solver_ = smt::make_alternating_solver();
  encode::Path start_{ir::boolean(true)};
  std::map<PointId, Transition> leaps_;
  Expr rounds_taken_ = ir::make_variable(
      {.name = "rounds", .type = ir::Type::integer(32, false), .role = ir::Variable::Role::Ghost});
};

}  // namespace

void solve_for_runs(encode::BlockGraph& graph, std::chrono::milliseconds limit,
                    const std::function<bool(const SolvedRun&)>& use) {
  PathSearch(graph, limit).run(use);
}

}  // namespace predicant::engines

#include "domains/composite.h"

#include <utility>

#include "ir/build.h"

namespace predicant::domains {
namespace {

using ir::Expr;

struct Tuple final : State {
  explicit Tuple(std::vector<StatePtr> states) : parts(std::move(states)) {}
  std::vector<StatePtr> parts;
};

const std::vector<StatePtr>& parts_of(const State& state) {
  return static_cast<const Tuple&>(state).parts;
}

class Composite final : public Analysis {
 public:
  explicit Composite(std::vector<std::unique_ptr<Analysis>> parts) : parts_(std::move(parts)) {}

  StatePtr initial() override {
    return tuple([&](size_t i) { return parts_[i]->initial(); });
  }

  /// Each part may assume what the others know before the step, and what the earlier ones have found after
  /// it. That needs their formulas, so the parts are adjusted here. What one part has reached says nothing
  /// about the tuples, so they are not told of it.
  std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                 Expr assumption) override {
    struct Combination {
      std::vector<StatePtr> states;
      Expr assumption;
    };
    std::vector<Combination> combinations{{{}, assumption}};
    for (size_t i = 0; i < parts_.size() && !combinations.empty(); ++i) {
      const Expr others = formula_without(i, *state);
      for (const Combination& shorter : std::exchange(combinations, {})) {
        const auto successors = parts_[i]->transfer(parts_of(*state)[i], step, shorter.assumption && others);
        for (const StatePtr& successor : successors) {
          const StatePtr adjusted = parts_[i]->adjust(successor, step.target, {});
          if (!adjusted) continue;
          Combination& longer = combinations.emplace_back(shorter);
          longer.states.push_back(adjusted);
          if (i + 1 == parts_.size()) continue;
          longer.assumption = longer.assumption && step.values.evaluate(parts_[i]->formula(*adjusted));
        }
      }
    }
    std::vector<StatePtr> tuples;
    for (Combination& whole : combinations)
      tuples.push_back(std::make_shared<Tuple>(std::move(whole.states)));
    return tuples;
  }

  size_t partition(const State& state) override {
    size_t number = 0;
    for (size_t i = 0; i < parts_.size(); ++i)
      number = number * 31 + parts_[i]->partition(*parts_of(state)[i]);
    return number;
  }

  StatePtr join(const StatePtr& a, const StatePtr& b) override {
    return tuple([&](size_t i) { return parts_[i]->join(parts_of(*a)[i], parts_of(*b)[i]); });
  }

  bool widens() const override { return std::ranges::any_of(parts_, &Analysis::widens); }

  /// A part that keeps its states apart has a veto, unless it has nothing to add.
  StatePtr merge(const StatePtr& state, const StatePtr& reached, encode::PointId point) override {
    return tuple([&](size_t i) {
      const StatePtr& mine = parts_of(*state)[i];
      const StatePtr& theirs = parts_of(*reached)[i];
      return parts_[i]->covers(*theirs, *mine) ? theirs : parts_[i]->merge(mine, theirs, point);
    });
  }

  bool covers(const State& larger, const State& smaller) override {
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (!parts_[i]->covers(*parts_of(larger)[i], *parts_of(smaller)[i])) return false;
    }
    return true;
  }

  Expr formula(const State& state) override { return formula_without(parts_.size(), state); }

  bool is_refinable() const override { return std::ranges::any_of(parts_, &Analysis::is_refinable); }

  bool refine(encode::PointId point, Expr fact) override {
    return std::ranges::count_if(parts_, [&](const auto& part) { return part->refine(point, fact); }) > 0;
  }

 private:
  /// Null if any part is.
  template <typename MakePart>
  StatePtr tuple(const MakePart& make_part) const {
    std::vector<StatePtr> states;
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (!states.emplace_back(make_part(i))) return nullptr;
    }
    return std::make_shared<Tuple>(std::move(states));
  }

  Expr formula_without(size_t left_out, const State& state) {
    std::vector<Expr> formulas;
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (i != left_out) formulas.push_back(parts_[i]->formula(*parts_of(state)[i]));
    }
    return ir::all_of(std::move(formulas));
  }

  std::vector<std::unique_ptr<Analysis>> parts_;
};

}  // namespace

std::unique_ptr<Analysis> make_composite(std::vector<std::unique_ptr<Analysis>> parts) {
  return std::make_unique<Composite>(std::move(parts));
}

}  // namespace predicant::domains

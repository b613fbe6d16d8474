// The constraint-based fixpoint. There is one Boolean for each choice, shared by premises and goals. A condition
// becomes the disjunction of its optimal solutions, and any model of all these disjunctions is inductive.
//
// A condition can have very many optimal solutions. So it is encoded only once a model fails it, and with a few
// solutions at first; it gets more when the SAT solver blames it.
#include <algorithm>

#include "engines/templates/fixpoints.h"
#include "engines/templates/optimal.h"
#include "ir/build.h"

namespace predicant::engines::templates {
namespace {

using ir::Expr;

constexpr size_t solutions_at_first = 2;

class Constraints {
 public:
  explicit Constraints(System& system) : system_(system) {
    while (made_.size() < system.choice_count()) made_.push_back(ir::make_symbol("made", ir::Type::boolean()));
  }

  Outcome solve() {
    for (;;) {
      std::vector<Expr> limits;
      for (const auto& [condition, encoded] : encoded_) limits.push_back(!encoded.has_more);
      if (sat_->check(limits) == smt::Answer::Sat) {
        const Solution model = smallest_model();
        if (!encode_failing_conditions(model)) return {model};
      } else if (!extend_blamed_conditions()) {
        return outcome_;
      }
    }
  }

 private:
  struct Encoded {
    OptimalSolutions optimal;
    std::vector<Helps> solutions;
    Expr has_more;  ///< Stands for the solutions that are not yet known.
    Solution excluded;
  };

  bool encode_failing_conditions(const Solution& model) {
    const size_t before = encoded_.size();
    for (size_t condition = 0; condition < system_.condition_count(); ++condition) {
      if (encoded_.contains(condition) || system_.holds(condition, model)) continue;
      Helps open;
      for (const Choice choice : system_.premise_choices(condition)) open.insert({choice, false});
      for (const Choice choice : system_.goal_choices(condition)) open.insert({choice, true});
      Encoded& encoded =
          encoded_.emplace(condition, Encoded{{system_, condition, {}, open}, {}, ir::boolean(true)}).first->second;
      for (size_t count = 0; count < (system_.goal_choices(condition).empty() ? 1 : solutions_at_first); ++count)
        extend(condition, encoded);
    }
    return encoded_.size() > before;
  }

  void extend(size_t condition, Encoded& encoded) {
    for (const Choice choice : outcome_.impossible) {
      if (encoded.excluded.insert(choice).second) encoded.optimal.exclude({{choice, false}});
    }
    Expr way = ir::boolean(false);
    Expr has_more = way;
    if (const std::optional<Helps> solution = encoded.optimal.next()) {
      std::vector<Expr> literals;
      for (const Help help : *solution) literals.push_back(help.is_waiver ? !made_[help.choice] : made_[help.choice]);
      way = ir::all_of(std::move(literals));
      has_more = ir::make_symbol("more", ir::Type::boolean());
      encoded.solutions.push_back(*solution);
    } else {
      outcome_.obstacle = condition;
    }
    sat_->add(ir::implies(encoded.has_more, way || has_more));
    encoded.has_more = has_more;
  }

  bool extend_blamed_conditions() {
    const std::vector<Expr> core = sat_->core();
    if (sat_->check({}) != smt::Answer::Sat) return false;
    for (Choice choice = 0; choice < made_.size(); ++choice) {
      if (!outcome_.impossible.contains(choice) && sat_->check(std::span(&made_[choice], 1)) == smt::Answer::Unsat)
        outcome_.impossible.insert(choice);
    }
    for (auto& [condition, encoded] : encoded_) {
      if (!encoded.has_more.is_false() && std::ranges::count(core, !encoded.has_more) != 0) extend(condition, encoded);
    }
    return true;
  }

  /// Each choice that is made brings conditions of its own.
  Solution smallest_model() {
    ir::Valuation values = sat_->model();
    Solution model;
    for (Choice choice = 0; choice < made_.size(); ++choice) {
      if (values.holds(made_[choice])) model.insert(choice);
    }
    const auto is_met = [&](const Helps& helps) {
      return std::ranges::all_of(helps, [&](Help help) { return model.contains(help.choice) != help.is_waiver; });
    };
    for (Choice choice = made_.size(); choice-- > 0;) {
      if (model.erase(choice) != 0 && !std::ranges::all_of(encoded_, [&](const auto& entry) {
            return std::ranges::any_of(entry.second.solutions, is_met);
          })) {
        model.insert(choice);
      }
    }
    return model;
  }

  System& system_;
  std::vector<Expr> made_;
  std::unique_ptr<smt::Solver> sat_ = smt::make_solver(smt::Encoding::Sat);
  std::map<size_t, Encoded> encoded_;
  Outcome outcome_;
};

}  // namespace

Outcome constraint_fixpoint(System& system) {
  return Constraints(system).solve();
}

}  // namespace predicant::engines::templates

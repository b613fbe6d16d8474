// The greatest fixpoint. A candidate that fails a condition keeps its goal, and is replaced by one candidate
// for each optimal way to strengthen the premises. These are made only when the search comes back for them.
#include <algorithm>
#include <utility>

#include "engines/templates/fixpoints.h"
#include "engines/templates/optimal.h"

namespace predicant::engines::templates {
namespace {

Helps as_premises(const Solution& choices) {
  Helps helps;
  for (const Choice choice : choices) helps.insert({choice, false});
  return helps;
}

class Search {
 public:
  explicit Search(System& system) : system_(system) {}

  Outcome run(const std::function<bool(const Solution&)>& goes_on) {
    for (std::optional<Solution> candidate = Solution(); candidate; candidate = next_candidate()) {
      if (const std::optional<size_t> failing = failing_condition(*candidate)) {
        branch(*failing, *candidate);
        continue;
      }
      outcome_.solution = candidate;
      if (!goes_on || !goes_on(*candidate)) break;
    }
    return outcome_;
  }

 private:
  struct Branch {
    Solution candidate;
    OptimalSolutions strengthenings;
    size_t known_dead_ends = 0;
  };

  std::optional<size_t> failing_condition(const Solution& candidate) {
    for (size_t condition = 0; condition < system_.condition_count(); ++condition) {
      if (!system_.holds(condition, candidate)) return condition;
    }
    return std::nullopt;
  }

  void branch(size_t condition, const Solution& candidate) {
    const Helps given = system_.helps_of(condition, candidate);
    Helps open;
    for (const Choice choice : system_.premise_choices(condition)) {
      if (!candidate.contains(choice) && !outcome_.impossible.contains(choice)) open.insert({choice, false});
    }
    Helps all = given;
    all.insert(open.begin(), open.end());
    if (system_.prove(condition, all))
      return branches_.push_back({candidate, {system_, condition, given, open}});

    // No premises can show this goal, so no solution has it.
    Solution& goal = dead_ends_.emplace_back();
    for (const Choice choice : system_.goal_choices(condition)) {
      if (candidate.contains(choice)) goal.insert(choice);
    }
    if (goal.size() == 1) outcome_.impossible.insert(*goal.begin());
    outcome_.obstacle = condition;
    // What led here may now be hopeless as well, and finding that out is cheaper than trying its other
    // branches.
    if (goal.size() == 1) restart_ = true;
  }

  std::optional<Solution> next_candidate() {
    if (std::exchange(restart_, false)) {
      branches_.clear();
      seen_.clear();
      return Solution();
    }
    while (!branches_.empty()) {
      Branch& last = branches_.back();
      for (; last.known_dead_ends < dead_ends_.size(); ++last.known_dead_ends)
        last.strengthenings.exclude(as_premises(dead_ends_[last.known_dead_ends]));
      const bool is_dead = std::ranges::any_of(
          dead_ends_, [&](const Solution& goal) { return std::ranges::includes(last.candidate, goal); });
      const std::optional<Helps> more = is_dead ? std::nullopt : last.strengthenings.next();
      if (!more) {
        branches_.pop_back();
        continue;
      }
      Solution stronger = last.candidate;
      for (const Help help : *more) stronger.insert(help.choice);
      if (seen_.insert(stronger).second) return stronger;
    }
    return std::nullopt;
  }

  System& system_;
  std::vector<Branch> branches_;
  std::vector<Solution> dead_ends_;
  std::set<Solution> seen_;
  bool restart_ = false;
  Outcome outcome_;
};

}  // namespace

Outcome greatest_fixpoint(System& system, const std::function<bool(const Solution&)>& goes_on) {
  return Search(system).run(goes_on);
}

Solution needed_part(System& system, const Solution& solution) {
  // First the facts, under the guards as they are, and then the predicates of the guards.
  Solution needed;
  std::ranges::copy_if(solution, std::inserter(needed, needed.end()),
                       [&](Choice choice) { return system.is_in_negative_hole(choice); });
  for (size_t known = SIZE_MAX; std::exchange(known, needed.size()) != needed.size();) {
    for (size_t condition = system.condition_count(); condition-- > 0;) {
      const Helps given = system.helps_of(condition, needed);
      Helps open = system.helps_of(condition, solution);
      std::erase_if(open, [&](Help help) { return help.is_waiver || given.contains(help); });
      const std::optional<Helps> more = OptimalSolutions(system, condition, given, open).next();
      if (!more) return solution;
      for (const Help help : *more) needed.insert(help.choice);
    }
  }
  const auto is_solution = [&] {
    for (size_t condition = system.condition_count(); condition-- > 0;) {
      if (!system.holds(condition, needed)) return false;
    }
    return true;
  };
  // A fact that one condition asked for may follow from what a later one did.
  for (size_t known = SIZE_MAX; std::exchange(known, needed.size()) != needed.size();) {
    for (const Choice choice : Solution(needed)) {
      if (!system.is_in_negative_hole(choice) && needed.erase(choice) != 0 && !is_solution())
        needed.insert(choice);
    }
  }
  for (Choice choice = system.choice_count(); choice-- > 0;) {
    if (system.is_in_negative_hole(choice) && needed.insert(choice).second && !is_solution())
      needed.erase(choice);
  }
  return needed;
}

}  // namespace predicant::engines::templates

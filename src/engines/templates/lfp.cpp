// The least fixpoint. A candidate that fails a condition keeps its premises, and is replaced by one candidate
// for each optimal way to weaken the goal.
#include <algorithm>

#include "engines/templates/fixpoints.h"
#include "engines/templates/optimal.h"

namespace predicant::engines::templates {
namespace {

constexpr size_t most_weakenings = 48;

/// A goal without holes cannot be weakened, so those are tried last.
std::optional<size_t> failing_condition(System& system, const Solution& candidate) {
  for (const bool has_holes : {true, false}) {
    for (size_t condition = 0; condition < system.condition_count(); ++condition) {
      if (system.goal_choices(condition).empty() != has_holes && !system.holds(condition, candidate))
        return condition;
    }
  }
  return std::nullopt;
}

/// The most promising one comes last. Of those that say nothing, one is enough.
std::vector<Solution> weakenings(System& system, size_t condition, const Solution& candidate) {
  Helps open;
  for (const Choice choice : system.goal_choices(condition)) {
    if (candidate.contains(choice)) open.insert({choice, true});
  }
  OptimalSolutions optimal(system, condition, system.helps_of(condition, candidate), open);
  std::vector<Solution> weaker;
  while (const std::optional<Helps> waivers = weaker.size() < most_weakenings ? optimal.next() : std::nullopt) {
    weaker.push_back(candidate);
    for (const Help waiver : *waivers) weaker.back().erase(waiver.choice);
  }
  if (weaker.size() < 2) return weaker;
  const auto vacuous = std::ranges::partition(
      weaker, [&](const Solution& solution) { return !system.is_vacuous(condition, solution); });
  weaker.erase(vacuous.begin() + (vacuous.size() == weaker.size() ? 1 : 0), weaker.end());
  std::ranges::sort(weaker, {}, [](const Solution& solution) { return std::pair(solution.size(), solution); });
  return weaker;
}

}  // namespace

Outcome least_fixpoint(System& system) {
  Solution strongest;
  for (Choice choice = 0; choice < system.choice_count(); ++choice) strongest.insert(choice);
  Outcome outcome{.impossible = strongest};
  std::vector<Solution> candidates{strongest};
  std::set<Solution> seen;
  while (!candidates.empty()) {
    const Solution candidate = std::move(candidates.back());
    candidates.pop_back();
    const std::optional<size_t> failing = failing_condition(system, candidate);
    if (!failing) return {candidate};
    const std::vector<Solution> weaker = weakenings(system, *failing, candidate);
    for (const Solution& next : weaker) {
      if (seen.insert(next).second) candidates.push_back(next);
    }
    if (!weaker.empty()) continue;
    outcome.obstacle = *failing;
    for (const Choice choice : candidate) outcome.impossible.erase(choice);
  }
  return outcome;
}

}  // namespace predicant::engines::templates

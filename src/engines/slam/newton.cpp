#include "engines/slam/newton.h"

#include <algorithm>

#include "analysis/writes.h"
#include "check/run_from_model.h"
#include "engines/slam/newton/generalisation.h"

namespace predicant::engines::slam {
namespace {

/// After so many refinements about one counter, other conflicts go first, and its predicates are generalised.
constexpr unsigned patience_with_counter = 2;
constexpr size_t most_explanations = 200;

}  // namespace

Newton::Newton(Abstractor& abstractor)
    : abstractor_(abstractor),
      executor_(abstractor.folded()),
      context_{abstractor.folded(), executor_, solver_,
               analysis::written_globals_by_function(abstractor.folded(),
                                                     analysis::CallGraph(abstractor.folded()))} {}

Newton::Diagnosis Newton::diagnose(std::span<const PathStep> steps, Effort effort) {
  Diagnosis diagnosis{executor_.execute(steps)};
  diagnosis.conflicts = solver_.conflicts_of(diagnosis.path, effort);
  return diagnosis;
}

std::optional<check::Run> Newton::run_along(const Diagnosis& diagnosis) const {
  std::optional<ir::Valuation> model = ConflictFinder::model_of(diagnosis.path, diagnosis.conflicts);
  if (!model) return std::nullopt;
  return check::run_from_model(context_.program, diagnosis.path.choices, *model);
}

bool Newton::add_conditions(const Diagnosis& diagnosis) {
  size_t adopted = 0;
  is_counting_ = false;
  std::vector<Explanation> postponed;
  for (size_t i = 0; i < diagnosis.conflicts.size(); ++i) {
    if (i >= most_explanations && (adopted > 0 || !postponed.empty())) break;
    Explanation explanation = explain(context_, diagnosis.path, diagnosis.conflicts[i]);
    if (is_worn(explanation)) {
      postponed.push_back(std::move(explanation));
    } else if (adopt(explanation)) {
      ++adopted;
    }
  }
  if (adopted > 0) return true;
  is_counting_ = !postponed.empty();
  return std::ranges::any_of(postponed, [&](const Explanation& explanation) {
    const bool has_generalised = add(generalise(explanation, diagnosis.path));
    return adopt(explanation) || has_generalised;
  });
}

bool Newton::add_facts(const Diagnosis& diagnosis) {
  return std::ranges::any_of(diagnosis.conflicts, [&](const Conflict& conflict) {
    const Explanation explanation = explain(context_, diagnosis.path, conflict, Pointers::Pinned);
    return add(explanation.conditions) || add(explanation.facts);
  });
}

bool Newton::add(const std::vector<ScopedPredicate>& predicates) {
  bool is_new = false;
  for (const auto& [scope, predicate] : predicates) is_new |= abstractor_.add_predicate(scope, predicate);
  return is_new;
}

bool Newton::is_worn(const Explanation& explanation) {
  return std::ranges::any_of(explanation.counters, [&](ir::Expr counter) {
    return refinements_of_counter_[counter] >= patience_with_counter;
  });
}

bool Newton::adopt(const Explanation& explanation) {
  if (!add(explanation.conditions)) return false;
  for (const ir::Expr counter : explanation.counters) ++refinements_of_counter_[counter];
  return true;
}

}  // namespace predicant::engines::slam

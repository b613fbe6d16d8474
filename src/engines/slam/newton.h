// Newton (Ball and Rajamani, 2002): a trace of the Boolean program is either a run of the C program, or tells
// the abstraction which predicates it lacks.
#pragma once

#include <map>
#include <optional>

#include "check/run.h"
#include "engines/slam/abstractor.h"
#include "engines/slam/newton/explanation.h"

namespace predicant::engines::slam {

class Newton {
 public:
  struct Diagnosis {
    SymbolicPath path;
    std::vector<Conflict> conflicts;  ///< None if the path can be taken, or the solver cannot tell.
  };

  explicit Newton(Abstractor& abstractor);

  Diagnosis diagnose(std::span<const PathStep> steps, Effort effort = Effort::Full);
  /// The choices that take a path from the start. Where it has conflicts, they take as much of it as they
  /// can.
  std::optional<check::Run> run_along(const Diagnosis& diagnosis) const;

  /// Adds the conditions of the conflicts. Returns whether any was new.
  bool add_conditions(const Diagnosis& diagnosis);
  /// For the first conflict that has new ones, adds the predicates about the very cells that its path uses,
  /// or else its `location == value` facts.
  bool add_facts(const Diagnosis& diagnosis);
  /// Whether a counter has been in conflict after conflict, as when a loop is unrolled.
  bool is_counting() const { return is_counting_; }

 private:
  bool add(const std::vector<ScopedPredicate>& predicates);
  bool is_worn(const Explanation& explanation);
  bool adopt(const Explanation& explanation);

  Abstractor& abstractor_;
  PathExecutor executor_;
  ConflictFinder solver_;
  ExplanationContext context_;
  std::map<ir::Expr, unsigned> refinements_of_counter_;
  bool is_counting_ = false;
};

}  // namespace predicant::engines::slam

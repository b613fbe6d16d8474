// The last step of Newton: from a conflict to predicates, each in the function that it belongs to.
#pragma once

#include <set>
#include <vector>

#include "engines/slam/newton/conflicts.h"

namespace predicant::engines::slam {

/// A predicate that mentions only globals has no_function for its scope.
struct ScopedPredicate {
  ir::FunctionId scope = ir::no_function;
  ir::Expr predicate;

  auto operator<=>(const ScopedPredicate&) const = default;
};

/// In the function whose local or old value it mentions. Empty if it mentions those of two, or a symbol.
std::optional<ScopedPredicate> scoped(ir::Expr predicate);

struct Explanation {
  /// The conflicting conditions, as they read before each assignment and call that they depend on.
  std::vector<ScopedPredicate> conditions;
  /// `location == value` for those assignments.
  std::vector<ScopedPredicate> facts;
  /// The variables that those assignments compute from their own values.
  std::set<ir::Expr> counters;
};

/// What explain() needs to know about a program.
struct ExplanationContext {
  const ir::Program& program;
  PathExecutor& executor;
  ConflictFinder& solver;
  /// The globals that a call of each function can write, sorted.
  std::vector<std::vector<ir::Expr>> written_globals;
};

/// Pinned: a pointer that a callee cannot name is replaced there by the address that it has on the path.
enum class Pointers : uint8_t { Open, Pinned };

Explanation explain(const ExplanationContext& context, const SymbolicPath& path, const Conflict& conflict,
                    Pointers pointers = Pointers::Open);

}  // namespace predicant::engines::slam

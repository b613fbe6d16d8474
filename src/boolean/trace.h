#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "boolean/program.h"
#include "ir/integer.h"

namespace predicant::boolean {

struct Valuation {
  std::vector<bool> globals;
  std::vector<bool> locals;

  bool operator[](Variable variable) const { return (variable.is_global ? globals : locals)[variable.index]; }
  bool operator==(const Valuation&) const = default;
};

/// One executed statement. An `if` or a `while` is a step each time that its condition is evaluated. A call
/// is one step, which the steps of the callee follow, one level deeper.
struct Step {
  const Statement* statement = nullptr;  ///< With its tag.
  unsigned procedure = 0;
  size_t depth = 0;    ///< 0 in the outermost activation of main.
  bool taken = false;  ///< The value of the condition of an `if` or a `while`.
  Valuation before;
  Valuation after;  ///< For a call, once it has returned. If the step fails, the same as before.
};

/// A run from the start of main to an assertion that fails. It may be exponentially longer than the program,
/// so calls that do the same share one activation.
struct Trace {
  /// A step within an activation. Only the globals of the procedure's footprint have a meaning in its
  /// valuations; the others stay as the caller had them.
  struct Move {
    const Statement* statement = nullptr;
    bool taken = false;
    Valuation before;
    size_t callee = 0;  ///< Of a call: an earlier activation.
  };
  struct Activation {
    unsigned procedure = 0;
    std::vector<Move> moves;
    std::optional<Valuation> exit;  ///< Empty if the last move fails, or is a call that fails.
    std::vector<bool> results;
    ir::Integer length;  ///< In steps, with those of its callees.
  };

  std::vector<Activation> activations;  ///< The last is that of main.
  std::vector<std::vector<unsigned>>
      footprints;  ///< For each procedure, the globals that it or a callee mentions.

  const ir::Integer& length() const { return activations.back().length; }
  /// At most `count` steps, after the first `skipped`. The last step of all is the assertion.
  std::vector<Step> steps(size_t count, const ir::Integer& skipped = 0) const {
    return steps_of(activations.size() - 1, count, skipped);
  }
  /// Likewise from the start of any activation, which is then at depth 0.
  std::vector<Step> steps_of(size_t root, size_t count, const ir::Integer& skipped = 0) const;
};

/// Runs to failing assertions that start at the entry of a procedure, in a state that a run from main
/// reaches.
struct LocalTraces {
  Trace pool;                 ///< Holds the activations of them all; its last is not special.
  std::vector<size_t> roots;  ///< For Trace::steps_of().
};

}  // namespace predicant::boolean

#pragma once

#include "ir/program.h"

namespace predicant::transform {

/// The message of the unsupported locations that expand_quantifiers() adds.
constexpr const char* unbounded_quantifier = "a quantifier whose guard gives it no finite range";

/// Whether a statement of the lowered program has a quantifier.
bool has_quantifiers(const ir::Program& program);

/// How a run finds the value for which a checked universal fails.
enum class Counterexamples : uint8_t {
  Guess,   ///< By a ghost choice, which suits a solver.
  Search,  ///< By a loop, if the range is finite, so that every run that breaks a clause also fails.
};

/// Turns the quantifiers of an instrumented program into ghost choices and loops, so that the same error
/// locations are reachable. One whose range cannot be derived leads to an unsupported location. All
/// functions, locations and variables keep their identities, and the hints stay as they are. The head of each
/// new loop has the label ir::quantifier_label.
ir::Program expand_quantifiers(ir::Program program, Counterexamples counterexamples = Counterexamples::Guess);

}  // namespace predicant::transform

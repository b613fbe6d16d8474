#pragma once

#include <bitset>

#include "engines/templates/observations.h"

namespace predicant::engines::preconditions {

constexpr size_t most_inputs = 2048;
/// Some of the inputs that passed, or of those that failed.
using Inputs = std::bitset<most_inputs>;

/// A conjunction that rules out every input that was seen to fail.
struct Candidate {
  /// Formulas that no input tells apart, the easiest to use first.
  std::vector<ir::Expr> wordings;
  Inputs admitted;
};

/// The instances of the entry's templates that may be preconditions: those with fewer conjuncts first, and
/// then the weaker. Each admits some long run, since `n <= 1` is a precondition of nearly everything.
/// `trials` has to watch the entry of the entry function.
std::vector<Candidate> candidates(const ir::Program& program, templates::Trials& trials,
                                  const std::vector<templates::Trial>& runs);

}  // namespace predicant::engines::preconditions

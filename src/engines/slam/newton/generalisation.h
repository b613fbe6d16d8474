#pragma once

#include <vector>

#include "engines/slam/newton/explanation.h"

namespace predicant::engines::slam {

/// Newton alone would go on naming one value of a counter after another. These predicates may hold for all of
/// them: both halves of each equation between a counter and other variables, and the few values that the
/// difference or the sum of two counters takes on the path, if the two keep in step.
std::vector<ScopedPredicate> generalise(const Explanation& explanation, const SymbolicPath& path);

}  // namespace predicant::engines::slam

#pragma once

#include "boolean/bebop.h"
#include "check/annotations.h"
#include "engines/slam/abstractor.h"

namespace predicant::engines::slam {

/// What Bebop has reached in a safe Boolean program, in terms of the predicates: the entry states as
/// preconditions, the summaries as postconditions, and the path edges at loop heads as invariants.
check::Annotations annotations_from(const boolean::Bebop& bebop, const Abstractor& abstractor);

/// Leaves out the conjuncts that are too long to read. What remains still holds.
void abridge(std::vector<check::Invariant>& invariants);

}  // namespace predicant::engines::slam

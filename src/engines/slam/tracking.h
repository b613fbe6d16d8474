#pragma once

#include "engines/slam/abstractor.h"

namespace predicant::engines::slam {

/// Adds the predicates that a user should not have to write: those about the temporaries that could not be
/// folded, such as the results of calls, and about the result of a function that returns a variable.
void track_temporaries(Abstractor& abstractor);

}  // namespace predicant::engines::slam

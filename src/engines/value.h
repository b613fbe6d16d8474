#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Explicit values, with refinement of which variables to track.
check::Verdict run_value(const Task& task);

}  // namespace predicant::engines

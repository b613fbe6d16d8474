#pragma once

#include "ir/program.h"

namespace predicant::transform::memory {

/// Gives the checks in a library model the position of the user's call, if there is only one, as there is for
/// a clone.
void place_model_checks(ir::Program& program);

}  // namespace predicant::transform::memory

#pragma once

#include "ir/program.h"

namespace predicant::transform::memory {

/// Gives each call of a library model, or of a small wrapper around an allocator, its own copy of the callee.
/// Otherwise the points-to analysis would confuse all that `malloc` returns and all that `memcpy` is given.
void clone_calls(ir::Program& program);

}  // namespace predicant::transform::memory

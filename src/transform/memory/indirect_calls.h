#pragma once

#include "analysis/points_to.h"

namespace predicant::transform::memory {

/// Turns each IndirectCall into branches over direct calls, and empties the functions that nothing reaches.
/// Other statements keep their locations.
void resolve_indirect_calls(ir::Program& program, const analysis::PointsTo& points_to, bool checks_pointers);

}  // namespace predicant::transform::memory

#pragma once

#include "frontend/emitter.h"

namespace predicant::frontend {

/// The IR clamps the count of a shift, and ACSL does not. This makes it unsupported to be in a state where
/// the truth of the clause's formula rests on a count that is clamped.
void refuse_long_shifts(Emitter& out, ir::Expr formula);

}  // namespace predicant::frontend

#pragma once

#include "ir/program.h"

namespace predicant::engines::preconditions {

/// Dijkstra's weakest precondition of the checks that come before any loop and depend on the entry state
/// alone. It does not count on a run to end at undefined behaviour, and leaves out what the `requires`
/// already says.
ir::Expr weakest_before_loops(ir::Program program);

}  // namespace predicant::engines::preconditions

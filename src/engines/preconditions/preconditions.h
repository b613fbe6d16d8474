#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// True with satisfiable preconditions, of which none implies another and each is checked on its own. The
/// invariants are those for the first.
check::Verdict infer_preconditions(const Task& task);

}  // namespace predicant::engines

#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Lazy predicate abstraction with adjustable blocks, and summaries for recursive functions.
check::Verdict run_predicate(const Task& task);

}  // namespace predicant::engines

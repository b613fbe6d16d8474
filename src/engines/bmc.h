#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Bounded model checking with bounds that it finds itself.
check::Verdict run_bmc(const Task& task);

}  // namespace predicant::engines

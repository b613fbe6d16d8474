#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Executes the program on random and solver-made inputs, until that stops showing anything new.
check::Verdict run_testing(const Task& task);

}  // namespace predicant::engines

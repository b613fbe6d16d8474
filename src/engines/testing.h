#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Executes the program on random and solver-made inputs, until that stops showing anything new.
check::Verdict run_testing(const Task& task);

/// The same, but it gives up after about `most_steps` in all.
check::Verdict test_within(const ir::Program& program, uint64_t most_steps);

}  // namespace predicant::engines

#pragma once

#include "check/machine/limits.h"
#include "check/run.h"
#include "check/verdict.h"

namespace predicant::check {

/// Executes the program with the run's choices. False if that ends at an error location; else Unknown, with
/// the reason.
Verdict replay(const ir::Program& program, const Run& run, const MachineLimits& limits = {});

}  // namespace predicant::check

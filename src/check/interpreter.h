#pragma once

#include "check/machine/limits.h"
#include "check/run.h"
#include "check/verdict.h"

namespace predicant::check {

/// Executes the program with the run's choices. False if that ends at an error location; else Unknown, with
/// the reason.
Verdict replay(const ir::Program& program, const Run& run, const MachineLimits& limits = {});

/// The steps with which every run begins, since no choice decides them.
struct ForcedRun {
  uint64_t steps = 0;
  bool is_cut = false;  ///< They go on beyond the limits.
  Verdict verdict;      ///< Unknown, unless they end the program.
};
ForcedRun follow_forced_run(const ir::Program& program, const MachineLimits& limits = {});

}  // namespace predicant::check

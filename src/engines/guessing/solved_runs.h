#pragma once

#include <chrono>
#include <functional>

#include "check/run.h"
#include "encode/block_graph.h"

namespace predicant::engines {

struct SolvedRun {
  check::Run run;
  uint64_t rounds = 0;  ///< Those that it is meant to spend in counting loops.
};

/// Asks the solver for runs along short paths to each point and to the error. At a loop with counters, a path
/// may also take any number of rounds in one step, so a run can be far longer than any unrolling. That step
/// is a guess, and only executing a run shows where it goes. `use` gets each run, and returns false to stop.
void solve_for_runs(encode::BlockGraph& graph, std::chrono::milliseconds limit,
                    const std::function<bool(const SolvedRun&)>& use);

}  // namespace predicant::engines

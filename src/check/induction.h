#pragma once

#include <chrono>

#include "check/proof.h"
#include "smt/solver.h"

namespace predicant::check {

/// Evidence for TRUE: the depth at which the absence of errors is inductive, given some invariants.
struct Induction {
  unsigned depth = 0;
  /// How many rounds of a loop that constants decide are unrolled first.
  unsigned counted_rounds = 0;
  /// At most one case for each point. They need not exclude the errors.
  Proof invariants;
};

struct InductionOutcome {
  Verdict verdict;
  bool ran_out_of_time = false;
};

/// Solves base and step on the checker's own unrolling, within the limit unless that is zero. If they hold,
/// it confirms the invariants.
InductionOutcome check_induction(const ir::Program& program, const Induction& induction,
                                 std::chrono::milliseconds limit = {});

}  // namespace predicant::check

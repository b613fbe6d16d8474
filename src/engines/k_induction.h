#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// Guesses invariants from test runs, keeps the inductive ones, and closes what they leave open by induction
/// of growing depth. It does not search for errors beyond those runs.
check::Verdict run_guess(const Task& task);

/// The same after some more tests, and in turns with bounded model checking.
check::Verdict run_k_induction(const Task& task);

}  // namespace predicant::engines

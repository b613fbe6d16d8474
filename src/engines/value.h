#pragma once

#include "check/proof.h"
#include "engines/reachability.h"

namespace predicant::engines {

check::Verdict run_value(const Task& task);

/// A case for each state of a value analysis, with the cases that it leads to. Not for recursive programs.
check::Proof explicit_proof(encode::BlockGraph& graph, const Reachability& reached);

}  // namespace predicant::engines

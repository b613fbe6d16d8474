#pragma once

#include "check/proof.h"
#include "engines/reachability.h"

namespace predicant::engines {

/// A few states make readable invariants. Many are checked faster one by one, where their successors are
/// known.
bool wants_explicit_proof(const encode::BlockGraph& graph, const Reachability& reached);

/// A case for each state, with the cases that it leads to. Not for recursive programs.
check::Proof explicit_proof(encode::BlockGraph& graph, const Reachability& reached);

}  // namespace predicant::engines

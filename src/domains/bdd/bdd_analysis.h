#pragma once

#include "domains/analysis.h"
#include "encode/block_graph.h"

namespace predicant::domains {

/// Any set of values of the flags and enumerations, as one binary decision diagram. It needs no solver.
std::unique_ptr<Analysis> make_bdd_analysis(encode::BlockGraph& graph);

}  // namespace predicant::domains

#pragma once

#include "domains/analysis.h"
#include "encode/block_graph.h"
#include "smt/solver_pool.h"

namespace predicant::domains {

/// An interval for each live integer and pointer.
std::unique_ptr<Analysis> make_interval_analysis(encode::BlockGraph& graph, smt::SolverPool& solvers);
/// Also one for the sum and the difference of each two variables of a pack.
std::unique_ptr<Analysis> make_octagon_analysis(encode::BlockGraph& graph, smt::SolverPool& solvers);

}  // namespace predicant::domains

#pragma once

#include "engines/reachability.h"
#include "engines/refinement/route.h"
#include "smt/solver_pool.h"

namespace predicant::engines {

/// The steps by which the node was first reached.
std::shared_ptr<const Route> route_to(NodeId end, const encode::BlockGraph& graph,
                                      const Reachability& reached);
/// For each point, the union of its states.
std::vector<ir::Expr> invariants_of(const encode::BlockGraph& graph, const Reachability& reached);

/// Counterexample-guided abstraction refinement, for any analysis. `on_refined` is called whenever its
/// precision may have changed.
check::Verdict run_cegar(const Task& task, encode::BlockGraph& graph, smt::SolverPool& solvers,
                         domains::Analysis& analysis, const std::function<void()>& on_refined = {});

}  // namespace predicant::engines

#pragma once

#include "engines/state_graph/graph.h"

namespace predicant::engines::state_graph {

/// For each control point that the graph has states at: their disjunction, in a short form, and the scalars
/// that are known there.
std::map<PointId, ir::Expr> invariants_of(Abstraction& abstraction, const Graph& graph);

}  // namespace predicant::engines::state_graph

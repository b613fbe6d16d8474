// Where predicates come from, if not from the user.
#pragma once

#include "engines/state_graph/graph.h"

namespace predicant::engines::state_graph {

/// Tracks the atoms of the guards, those that lead to an error included, wherever they are live.
void track_guards(Abstraction& abstraction);

enum class Refinement : uint8_t {
  Refined,
  Feasible,  ///< The solver cannot rule the path out, so no predicate will.
  Stuck,     ///< The path is spurious, but its preconditions give nothing new.
};

/// Takes a shortest path that ends with the edge, and tracks the atoms of its weakest preconditions, back to
/// the last state that does not really lead on.
Refinement refine(Abstraction& abstraction, const Graph& graph, size_t edge);

}  // namespace predicant::engines::state_graph

#pragma once

#include <vector>

#include "analysis/call_graph.h"
#include "analysis/loops.h"
#include "ir/program.h"

namespace predicant::analysis {

/// The parameters, result and other locals of each function.
std::vector<std::vector<ir::Expr>> locals_by_function(const ir::Program& program);

/// Includes every local that the function can read before it has written it.
std::vector<ir::Expr> possibly_unassigned(const ir::Program& program, ir::FunctionId id);

/// The globals that a call of the function can write.
std::vector<ir::Expr> written_globals(const ir::Program& program, const CallGraph& calls,
                                      ir::FunctionId function);

/// The globals, and the locals of the loop's function, that a round of the loop can write.
std::vector<ir::Expr> written_in_loop(const ir::Program& program, const CallGraph& calls,
                                      const LoopStructure& loops, ir::Site head);

}  // namespace predicant::analysis

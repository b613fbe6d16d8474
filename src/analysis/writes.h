#pragma once

#include <span>
#include <vector>

#include "analysis/call_graph.h"
#include "ir/program.h"

namespace predicant::analysis {

/// For each function that the start reaches, the globals that a call of it can write, sorted.
std::vector<std::vector<ir::Expr>> written_globals_by_function(const ir::Program& program,
                                                               const CallGraph& calls);

/// What the edges that leave these locations can write, sorted, given what each function's calls can.
std::vector<ir::Expr> written_at(const ir::Function& function, std::span<const ir::LocationId> locations,
                                 const std::vector<std::vector<ir::Expr>>& written_globals);

}  // namespace predicant::analysis

// A procedure as a list of statements with jumps, one for one with the edges of its function.
#pragma once

#include <vector>

#include "engines/slam/c2bp/procedure.h"

namespace predicant::engines::slam::c2bp {

/// `starts` gets, for each location, the index of its first statement.
boolean::Procedure lay_out(ProcedureAbstraction& abstraction, const ir::Function& function,
                           std::vector<size_t>& starts);

}  // namespace predicant::engines::slam::c2bp

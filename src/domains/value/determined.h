#pragma once

#include <vector>

#include "encode/block_graph.h"

namespace predicant::domains {

/// The live scalars that are computed from constants and from one another. An input or an array may choose
/// among their values, but never becomes one of them.
std::vector<ir::Expr> determined_variables(encode::BlockGraph& graph);

}  // namespace predicant::domains

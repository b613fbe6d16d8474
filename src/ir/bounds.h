#pragma once

#include <span>

#include "ir/expr.h"

namespace predicant::ir {

/// An interval that holds the node's value whenever its operands lie in these. Only arithmetic, bit operators
/// and Ite look at them: a Wrap, for one, gets the range of its type.
Bounds apply_to_bounds(const Node& node, std::span<const Bounds* const> operands);

}  // namespace predicant::ir

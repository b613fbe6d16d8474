// Finds the last write to a known address without walking the array's whole history, which for a heap is in
// no order of addresses.
#pragma once

#include "ir/expr.h"

namespace predicant::ir::detail {

/// The array, less outermost writes that cannot touch the constant index.
Expr skip_writes_elsewhere(Expr array, Expr index);

}  // namespace predicant::ir::detail

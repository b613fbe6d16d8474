// Finds the last write to a known address without walking the array's whole history, which for a heap is in
// no order of addresses.
#pragma once

#include "ir/expr.h"

namespace predicant::ir::detail {

/// Takes note of a Store, Fill or Copy as soon as it is made, and returns it.
Expr indexed(Expr write);

/// The array, less outermost writes that cannot touch the constant index.
Expr skip_writes_elsewhere(Expr array, Expr index);

}  // namespace predicant::ir::detail

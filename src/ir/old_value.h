#pragma once

#include "ir/expr.h"

namespace predicant::ir {

/// The ghost that keeps what a parameter or global held when the recursive function was entered.
Expr old_value(FunctionId function, Expr variable);
/// The variable whose old value the ghost keeps; empty if it is no such ghost.
Expr remembered_by(Expr ghost);

}  // namespace predicant::ir

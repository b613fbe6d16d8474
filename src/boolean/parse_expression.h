#pragma once

#include <functional>

#include "boolean/program.h"
#include "boolean/token_stream.h"

namespace predicant::boolean {

/// `look_up` finds the variable that a name stands for, or throws. Only a constraint may speak of new values.
Expr parse_expression(TokenStream& tokens, const std::function<Variable(const Token&)>& look_up,
                      bool is_constraint);

}  // namespace predicant::boolean

#pragma once

#include <string>

#include "ir/program.h"

namespace predicant::ir {

/// The expression in C with ACSL's additions, over the names that are visible in `scope` (a function, or
/// no_function). spec::parse_expression reads it back. Given a `line` of that function, the text is meant for
/// a reader who looks at that line: of several locals with one name, the one in scope there is not numbered.
std::string to_c(Expr expr, const Program& program, FunctionId scope, unsigned line = 0);
std::string to_c(const Statement& statement, const Program& program, FunctionId scope, unsigned line = 0);
/// A value as a user would write it: `-3`, `0.5`, `NULL`, `&table[2]`.
std::string value_to_c(const Integer& value, Type type, const Program& program);

}  // namespace predicant::ir

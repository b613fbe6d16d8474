#pragma once

#include <string>

#include "boolean/program.h"

namespace predicant::boolean {

/// For messages, with the names of the procedure as they are.
std::string print(const Program& program, unsigned procedure, const Expr& expr);
/// On one line, without labels, blocks or comment.
std::string print(const Program& program, unsigned procedure, const Statement& statement);

}  // namespace predicant::boolean

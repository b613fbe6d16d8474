// Formulas as the clauses of an ACSL annotation. Names are spelled as ir::to_c does for a reader of `line`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/program.h"

namespace predicant::ir {

/// An old value is `\old(x)` in a contract, and `\at(x, Pre)` at a loop.
enum class ClausePlace : uint8_t { Contract, Loop };

/// The whole formula.
std::string to_clause(Expr formula, const Program& program, FunctionId scope, unsigned line,
                      ClausePlace place);
/// One text for each conjunct, but for ranges such as `0 <= i < n`, which stay together. A formula that needs
/// `\let` stays whole.
std::vector<std::string> to_clauses(Expr formula, const Program& program, FunctionId scope, unsigned line,
                                    ClausePlace place);
/// The bytes from an address on as `a[first .. last]`, if they are whole elements.
std::optional<std::string> to_assigned_range(Expr address, Expr bytes, const Program& program,
                                             FunctionId scope, unsigned line);

}  // namespace predicant::ir

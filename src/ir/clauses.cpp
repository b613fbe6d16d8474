#include "ir/clauses.h"

#include "ir/print/printer.h"

namespace predicant::ir {

std::string to_clause(Expr formula, const Program& program, FunctionId scope, unsigned line,
                      ClausePlace place) {
  return print::Printer(program, scope, line, place).print(formula);
}

std::vector<std::string> to_clauses(Expr formula, const Program& program, FunctionId scope, unsigned line,
                                    ClausePlace place) {
  return print::Printer(program, scope, line, place).print_conjuncts(formula);
}

std::optional<std::string> to_assigned_range(Expr address, Expr bytes, const Program& program,
                                             FunctionId scope, unsigned line) {
  return print::Printer(program, scope, line, ClausePlace::Loop).print_elements(address, bytes);
}

}  // namespace predicant::ir

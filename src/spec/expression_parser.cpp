#include "spec/expression_parser.h"

#include "spec/expression/parser.h"

namespace predicant::spec {

ir::Expr parse_expression(std::string_view text, const ir::Program& program, ir::FunctionId scope,
                          const ir::Position& start) {
  Tokens tokens(text, start);
  const ir::Expr expr = Parser(tokens, program, scope).expression();
  if (!tokens.at_end()) throw tokens.expected("an operator or the end of the expression");
  return expr;
}

}  // namespace predicant::spec

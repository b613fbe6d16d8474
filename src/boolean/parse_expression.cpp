#include "boolean/parse_expression.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "boolean/parse.h"

namespace predicant::boolean {
namespace {

/// The associative operators, loosest first.
constexpr std::array<std::pair<std::string_view, Op>, 3> chains{
    {{"^", Op::Xor}, {"|", Op::Or}, {"&", Op::And}}};
constexpr std::array<std::pair<std::string_view, Op>, 3> comparisons{
    {{"=", Op::Equal}, {"!=", Op::Xor}, {"=>", Op::Implies}}};

Expr applied(Op op, Expr first) {
  Expr result{.op = op};
  result.operands.push_back(std::move(first));
  return result;
}

class ExpressionParser {
 public:
  ExpressionParser(TokenStream& tokens, const std::function<Variable(const Token&)>& look_up,
                   bool is_constraint)
      : tokens_(tokens), look_up_(look_up), is_constraint_(is_constraint) {}

  Expr comparison(unsigned depth) {
    Expr left = chain(0, depth);
    for (const auto& [symbol, op] : comparisons) {
      if (!tokens_.accept(symbol)) continue;
      Expr result = applied(op, std::move(left));
      result.operands.push_back(comparison(depth + 1));
      return result;
    }
    return left;
  }

 private:
  Expr chain(size_t level, unsigned depth) {
    if (level == chains.size()) return primary(depth);
    const auto& [symbol, op] = chains.at(level);
    Expr first = chain(level + 1, depth);
    if (!tokens_.peek().is(symbol)) return first;
    Expr result = applied(op, std::move(first));
    while (tokens_.accept(symbol)) result.operands.push_back(chain(level + 1, depth));
    return result;
  }

  Expr primary(unsigned depth) {
    if (depth > deepest_nesting) too_deep();
    if (tokens_.accept("!") || tokens_.accept("~")) return applied(Op::Not, primary(depth + 1));
    if (tokens_.accept("choose")) return choice("(", ")", depth + 1);
    if (tokens_.accept("schoose")) return choice("[", "]", depth + 1);
    if (!tokens_.accept("(")) return leaf();
    Expr inner = comparison(depth + 1);
    tokens_.expect(")");
    return inner;
  }

  Expr choice(std::string_view open, std::string_view close, unsigned depth) {
    tokens_.expect(open);
    Expr result = applied(Op::Choose, comparison(depth));
    tokens_.expect(",");
    result.operands.push_back(comparison(depth));
    tokens_.expect(close);
    return result;
  }

  Expr leaf() {
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::Number && (token.text == "0" || token.text == "1"))
      return constant(tokens_.take().text == "1");
    if (token.is("T") || token.is("F")) return constant(tokens_.take().text == "T");
    if (tokens_.accept("*") || tokens_.accept("?")) return any();
    if (token.is("'") && !is_constraint_)
      throw ir::InputError(token.position, "a new value, as in 'x, has a meaning only after 'constrain'");
    if (tokens_.accept("'")) return new_value_of(look_up_(tokens_.name()));
    if (token.kind != Token::Kind::Name) tokens_.expected("an expression");
    if (tokens_.peek_second().is("("))
      throw ir::InputError(token.position, "a call cannot be part of an expression; assign its result first");
    return value_of(look_up_(tokens_.take()));
  }

  [[noreturn]] void too_deep() const {
    throw ir::InputError(tokens_.peek().position,
                         fmt::format("an expression is nested more than {} deep", deepest_nesting));
  }

  TokenStream& tokens_;
  const std::function<Variable(const Token&)>& look_up_;
  bool is_constraint_;
};

}  // namespace

Expr parse_expression(TokenStream& tokens, const std::function<Variable(const Token&)>& look_up,
                      bool is_constraint) {
  return ExpressionParser(tokens, look_up, is_constraint).comparison(0);
}

}  // namespace predicant::boolean

#include "boolean/program.h"

#include <algorithm>
#include <utility>

namespace predicant::boolean {
namespace {

Expr junction(Op op, std::vector<Expr> operands) {
  const bool neutral = op == Op::And;
  std::erase(operands, constant(neutral));
  if (operands.empty()) return constant(neutral);
  if (std::ranges::find(operands, constant(!neutral)) != operands.end()) return constant(!neutral);
  if (operands.size() == 1) return std::move(operands.front());
  return {.op = op, .operands = std::move(operands)};
}

}  // namespace

Expr constant(bool value) {
  return {.op = value ? Op::True : Op::False};
}

Expr any() {
  return {.op = Op::Any};
}

Expr value_of(Variable variable) {
  return {.op = Op::Value, .variable = variable};
}

Expr new_value_of(Variable variable) {
  return {.op = Op::NewValue, .variable = variable};
}

Expr negation(Expr operand) {
  if (operand.op == Op::True || operand.op == Op::False) return constant(operand.op == Op::False);
  if (operand.op == Op::Not) return std::move(operand.operands.front());
  Expr result{.op = Op::Not};
  result.operands.push_back(std::move(operand));
  return result;
}

Expr conjunction(std::vector<Expr> operands) {
  return junction(Op::And, std::move(operands));
}

Expr disjunction(std::vector<Expr> operands) {
  return junction(Op::Or, std::move(operands));
}

Expr choose(Expr positive, Expr negative) {
  if (positive.op == Op::True || negative.op == Op::True) return positive;
  if (positive.op == Op::False && negative.op == Op::False) return any();
  const bool is_literal =
      positive.op == Op::Value || (positive.op == Op::Not && positive.operands[0].op == Op::Value);
  if (is_literal && negation(positive) == negative) return positive;
  Expr result{.op = Op::Choose};
  result.operands.push_back(std::move(positive));
  result.operands.push_back(std::move(negative));
  return result;
}

Statement skip() {
  return {};
}

Statement assign(const std::vector<Variable>& targets, std::vector<Expr> values, Expr constraint) {
  if (targets.empty() && constraint.op == Op::True) return skip();
  return {.kind = Kind::Assign,
          .targets = {targets.begin(), targets.end()},
          .values = std::move(values),
          .condition = std::move(constraint)};
}

Statement assume(Expr condition) {
  return {.kind = Kind::Assume, .condition = std::move(condition)};
}

Statement assertion(Expr condition) {
  return {.kind = Kind::Assert, .condition = std::move(condition)};
}

Statement branch(Expr condition, std::vector<Statement> body, std::vector<Statement> otherwise) {
  return {.kind = Kind::If,
          .condition = std::move(condition),
          .body = std::move(body),
          .otherwise = std::move(otherwise)};
}

Statement loop(Expr condition, std::vector<Statement> body) {
  return {.kind = Kind::While, .condition = std::move(condition), .body = std::move(body)};
}

Statement jump(std::vector<std::string> destinations) {
  return {.kind = Kind::Goto, .destinations = std::move(destinations)};
}

Statement call(unsigned callee, std::vector<Expr> arguments, std::vector<std::optional<Variable>> targets) {
  return {
      .kind = Kind::Call, .targets = std::move(targets), .values = std::move(arguments), .callee = callee};
}

Statement return_values(std::vector<Expr> values) {
  return {.kind = Kind::Return, .values = std::move(values)};
}

}  // namespace predicant::boolean

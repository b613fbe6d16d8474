// Terms that are built twice: through the simplifying builders, and node for node as they were written.
#pragma once

#include <vector>

#include "ir/build.h"
#include "ir/node_table.h"

namespace predicant::testing {

struct Twin {
  ir::Expr simplified, literal;

  Twin(ir::Expr simplified, ir::Expr literal) : simplified(simplified), literal(literal) {}
  // NOLINTBEGIN(google-explicit-constructor): rules read best when leaves need no conversion.
  Twin(ir::Expr leaf) : Twin(leaf, leaf) {}
  Twin(int value) : Twin(ir::number(value)) {}
  // NOLINTEND(google-explicit-constructor)
};

inline ir::Expr literally(ir::Op op, ir::Sort sort, const std::vector<Twin>& operands,
                          const ir::Integer& value = 0, ir::Type type = {},
                          std::vector<ir::Integer> coefficients = {}) {
  std::vector<ir::Expr> literals;
  literals.reserve(operands.size());
  for (const Twin& operand : operands) literals.push_back(operand.literal);
  return ir::detail::make(op, sort, std::move(literals), value, type, std::move(coefficients));
}

inline Twin twin(ir::Expr (*build)(ir::Expr, ir::Expr), ir::Op op, Twin a, Twin b) {
  return {build(a.simplified, b.simplified), literally(op, a.literal.sort(), {a, b})};
}

inline Twin operator!(Twin a) {
  return {!a.simplified, literally(ir::Op::Not, ir::Sort::Bool, {a})};
}
inline Twin operator&&(Twin a, Twin b) {
  return twin(ir::operator&&, ir::Op::And, a, b);
}
inline Twin operator||(Twin a, Twin b) {
  return twin(ir::operator||, ir::Op::Or, a, b);
}
inline Twin all(Twin a, Twin b, Twin c) {
  return {ir::all_of({a.simplified, b.simplified, c.simplified}),
          literally(ir::Op::And, ir::Sort::Bool, {a, b, c})};
}
inline Twin any(Twin a, Twin b, Twin c) {
  return {ir::any_of({a.simplified, b.simplified, c.simplified}),
          literally(ir::Op::Or, ir::Sort::Bool, {a, b, c})};
}
inline Twin choose(Twin condition, Twin a, Twin b) {
  return {ir::ite(condition.simplified, a.simplified, b.simplified),
          literally(ir::Op::Ite, a.literal.sort(), {condition, a, b})};
}

inline Twin operator+(Twin a, Twin b) {
  return {a.simplified + b.simplified, literally(ir::Op::Sum, ir::Sort::Int, {a, b}, 0, {}, {1, 1})};
}
inline Twin operator-(Twin a, Twin b) {
  return {a.simplified - b.simplified, literally(ir::Op::Sum, ir::Sort::Int, {a, b}, 0, {}, {1, -1})};
}
inline Twin operator-(Twin a) {
  return {-a.simplified, (0 - a).literal};
}
inline Twin operator*(Twin a, Twin b) {
  return twin(ir::operator*, ir::Op::Multiply, a, b);
}
inline Twin operator/(Twin a, Twin b) {
  return twin(ir::divide, ir::Op::Divide, a, b);
}
inline Twin operator%(Twin a, Twin b) {
  return twin(ir::remainder, ir::Op::Remainder, a, b);
}
inline Twin floored(Twin a, int divisor) {
  return {ir::floor_divide(a.simplified, divisor),
          literally(ir::Op::FloorDivide, ir::Sort::Int, {a}, divisor)};
}
inline Twin modulo(Twin a, int divisor) {
  return {ir::floor_modulo(a.simplified, divisor), (a - floored(a, divisor) * divisor).literal};
}
inline Twin wrapped(Twin a, unsigned bits, bool is_signed = false) {
  const ir::Type type = ir::Type::integer(bits, is_signed);
  return {ir::wrap(a.simplified, type), literally(ir::Op::Wrap, ir::Sort::Int, {a}, 0, type)};
}

inline Twin operator==(Twin a, Twin b) {
  const ir::Expr literal = a.literal.sort() == ir::Sort::Bool
                               ? choose(a, b, !b).literal
                               : literally(ir::Op::Equal, ir::Sort::Bool, {a - b});
  return {ir::equal(a.simplified, b.simplified), literal};
}
inline Twin operator<=(Twin a, Twin b) {
  return {ir::less_equal(a.simplified, b.simplified), literally(ir::Op::LessEqual, ir::Sort::Bool, {a - b})};
}
inline Twin operator<(Twin a, Twin b) {
  return {ir::less(a.simplified, b.simplified), literally(ir::Op::LessEqual, ir::Sort::Bool, {a - b}, -1)};
}

inline Twin operator~(Twin a) {
  return {ir::bit_not(a.simplified), literally(ir::Op::BitXor, ir::Sort::Int, {a, -1})};
}
inline Twin operator&(Twin a, Twin b) {
  return twin(ir::bit_and, ir::Op::BitAnd, a, b);
}
inline Twin operator|(Twin a, Twin b) {
  return twin(ir::bit_or, ir::Op::BitOr, a, b);
}
inline Twin operator^(Twin a, Twin b) {
  return twin(ir::bit_xor, ir::Op::BitXor, a, b);
}
inline Twin operator<<(Twin a, Twin b) {
  return twin(ir::shift_left, ir::Op::ShiftLeft, a, b);
}
inline Twin operator>>(Twin a, Twin b) {
  return twin(ir::shift_right, ir::Op::ShiftRight, a, b);
}
inline Twin byte(Twin a, int index) {
  return {ir::extract(a.simplified, 8 * index, 8), wrapped(a >> (8 * index), 8).literal};
}
inline Twin joined(const std::vector<Twin>& bytes) {
  std::vector<ir::Expr> pieces;
  pieces.reserve(bytes.size());
  for (const Twin& piece : bytes) pieces.push_back(piece.simplified);
  return {ir::concat(pieces, 8), literally(ir::Op::Concat, ir::Sort::Int, bytes, 8)};
}

}  // namespace predicant::testing

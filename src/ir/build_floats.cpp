#include <algorithm>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/node_table.h"

namespace predicant::ir {
namespace {

Expr unary(Op op, Expr a, Type type, const Integer& value = 0) {
  if (is_choice(a)) return distribute(a, [&](Expr leaf) { return unary(op, leaf, type, value); });
  return detail::make(op, Sort::Int, {a}, value, type);
}

Expr binary(Op op, Sort sort, Expr a, Expr b, Type type) {
  if (are_small_choices(a, b)) {
    return distribute(a, b, [&](Expr x, Expr y) { return binary(op, sort, x, y, type); });
  }
  return detail::make(op, sort, {a, b}, 0, type);
}

Expr commutative(Op op, Sort sort, Expr a, Expr b, Type type) {
  return binary(op, sort, std::min(a, b), std::max(a, b), type);
}

}  // namespace

Expr float_add(Expr a, Expr b, Type type) {
  return commutative(Op::FloatAdd, Sort::Int, a, b, type);
}
Expr float_multiply(Expr a, Expr b, Type type) {
  return commutative(Op::FloatMultiply, Sort::Int, a, b, type);
}
Expr float_divide(Expr a, Expr b, Type type) {
  return binary(Op::FloatDivide, Sort::Int, a, b, type);
}
Expr float_sqrt(Expr a, Type type) {
  return unary(Op::FloatSqrt, a, type);
}
Expr float_equal(Expr a, Expr b, Type type) {
  return commutative(Op::FloatEqual, Sort::Bool, a, b, type);
}

Expr float_less(Expr a, Expr b, Type type) {
  return a == b ? boolean(false) : binary(Op::FloatLess, Sort::Bool, a, b, type);
}

Expr float_round(Expr a, Type type, Rounding rounding) {
  return unary(Op::FloatRound, a, type, static_cast<int>(rounding));
}

Expr float_convert(Expr a, Type from, Type to) {
  return from == to ? wrap(a, to) : unary(Op::FloatConvert, a, to, from.bits);
}

Expr int_to_float(Expr a, Type to) {
  return unary(Op::IntToFloat, a, to);
}

Expr float_to_int(Expr a, Type from, unsigned magnitude_bits) {
  return unary(Op::FloatToInt, a, from, magnitude_bits);
}

Expr float_negate(Expr a, Type type) {
  return bit_xor(wrap(a, type), number(Integer::power_of_two(type.bits - 1)));
}

Expr float_abs(Expr a, Type type) {
  return extract(a, 0, type.bits - 1);
}

}  // namespace predicant::ir

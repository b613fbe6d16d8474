#include <algorithm>

#include "ir/build.h"
#include "ir/evaluate.h"
#include "ir/node_table.h"

namespace predicant::ir {
namespace {

Expr fold(Expr original, std::span<const Expr> constants) {
  static std::vector<Integer> values;
  values.clear();
  for (const Expr constant : constants) values.push_back(constant.value());
  const Integer result = ir::apply(*original.node(), values);
  return original.sort() == Sort::Bool ? boolean(!result.is_zero()) : number(result);
}

}  // namespace

Expr rebuild(Expr original, std::span<const Expr> operands) {
  if (std::ranges::equal(original.operands(), operands)) return original;
  if (original.op() < Op::Select && std::ranges::all_of(operands, &Expr::is_constant)) {
    return fold(original, operands);
  }
  const Expr a = operands.front();
  const Expr b = operands.size() > 1 ? operands[1] : Expr();
  const Type type = original.type();
  const auto small_value = static_cast<unsigned>(original.value().to_int64());
  switch (original.op()) {
    case Op::Constant:
    case Op::Variable:
    case Op::Address: break;
    case Op::Not: return !a;
    case Op::And: return all_of({operands.begin(), operands.end()});
    case Op::Or: return any_of({operands.begin(), operands.end()});
    case Op::Ite: return ite(a, b, operands[2]);
    case Op::Equal: return equal(a, number(original.value()));
    case Op::LessEqual: return less_equal(a, number(original.value()));
    case Op::Sum: return detail::weighted_sum(original.value(), operands, original.coefficients());
    case Op::Multiply: return a * b;
    case Op::Divide: return divide(a, b);
    case Op::Remainder: return remainder(a, b);
    case Op::FloorDivide: return floor_divide(a, original.value());
    case Op::Wrap: return wrap(a, type);
    case Op::BitAnd: return bit_and(a, b);
    case Op::BitOr: return bit_or(a, b);
    case Op::BitXor: return bit_xor(a, b);
    case Op::ShiftLeft: return shift_left(a, b);
    case Op::ShiftRight: return shift_right(a, b);
    case Op::Concat: return concat({operands.begin(), operands.end()}, small_value);
    case Op::FloatAdd: return float_add(a, b, type);
    case Op::FloatMultiply: return float_multiply(a, b, type);
    case Op::FloatDivide: return float_divide(a, b, type);
    case Op::FloatSqrt: return float_sqrt(a, type);
    case Op::FloatRound: return float_round(a, type, static_cast<Rounding>(small_value));
    case Op::FloatLess: return float_less(a, b, type);
    case Op::FloatEqual: return float_equal(a, b, type);
    case Op::FloatConvert: return float_convert(a, Type::floating(small_value), type);
    case Op::IntToFloat: return int_to_float(a, type);
    case Op::FloatToInt: return float_to_int(a, type, small_value);
    case Op::Select: return select(a, b);
    case Op::Store: return store(a, b, operands[2]);
    case Op::Fill: return fill(a, b, operands[2], operands[3]);
    case Op::Copy: return copy(a, b, operands[2], operands[3], operands[4]);
    case Op::Uniform: return uniform(a, type);
    case Op::AnyCell: return any_cell(a, b);
    case Op::Load: return load(a, type);
    case Op::PointerToInt: return pointer_to_int(a, type);
    case Op::IntToPointer: return int_to_pointer(a);
    case Op::ForAll: return detail::bind(a, b);
    case Op::Valid: return valid(a, b, small_value != 0);
    case Op::Old: return old(a, small_value);
  }
  return original;
}

}  // namespace predicant::ir

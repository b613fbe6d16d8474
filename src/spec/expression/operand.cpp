#include "spec/expression/operand.h"

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/names.h"

namespace predicant::spec {
namespace {

using ir::Expr;
using ir::InputError;
using ir::Sort;
using ir::Type;

bool is_comparison(const Token& symbol) {
  return symbol.is("==") || symbol.is("!=") || symbol.is("<") || symbol.is("<=") || symbol.is(">") ||
         symbol.is(">=");
}

/// The wider of the operands' float types; at least one must be a float.
Type common_float(const Operand& a, const Operand& b) {
  return !b.type.is_float() || (a.type.is_float() && a.type.bits >= b.type.bits) ? a.type : b.type;
}

Expr compare(const Token& symbol, const Operand& left, const Operand& right) {
  const bool is_float = left.type.is_float() || right.type.is_float();
  const Type type = is_float ? common_float(left, right) : Type();
  Expr a = is_float ? left.as_float(type) : left.as_raw();
  Expr b = is_float ? right.as_float(type) : right.as_raw();
  if (symbol.text[0] == '>') std::swap(a, b);
  if (symbol.is("==") || symbol.is("!=")) {
    const Expr same = is_float ? ir::float_equal(a, b, type) : ir::equal(a, b);
    return symbol.is("==") ? same : !same;
  }
  if (symbol.text.size() == 1) return is_float ? ir::float_less(a, b, type) : ir::less(a, b);
  return is_float ? ir::float_less(a, b, type) || ir::float_equal(a, b, type) : ir::less_equal(a, b);
}

Operand float_arithmetic(const Token& symbol, const Operand& left, const Operand& right) {
  const Type type = common_float(left, right);
  const Expr a = left.as_float(type);
  const Expr b = right.as_float(type);
  const auto result = [&](Expr value) { return Operand::stored(value, type, left.position); };
  if (symbol.is("+")) return result(ir::float_add(a, b, type));
  if (symbol.is("-")) return result(ir::float_add(a, ir::float_negate(b, type), type));
  if (symbol.is("*")) return result(ir::float_multiply(a, b, type));
  if (symbol.is("/")) return result(ir::float_divide(a, b, type));
  throw InputError(symbol.position, "'" + symbol.text + "' cannot be applied to a float");
}

Operand pointer_arithmetic(const Token& symbol, const Operand& left, const Operand& right) {
  const Operand& pointer = left.type.is_pointer() ? left : right;
  const Operand& other = left.type.is_pointer() ? right : left;
  const Expr stride = ir::number(ir::stride_of(pointer.pointee));
  if (other.count && symbol.is("+")) {
    Operand first = other;
    first.count = {};
    Operand range = pointer_arithmetic(symbol, pointer.single(), first).repeated_like(other);
    range.stride = ir::stride_of(pointer.pointee);
    return range;
  }
  if (symbol.is("-") && other.type.is_pointer()) {
    return Operand::of(ir::divide(left.as_raw() - right.as_raw(), stride), left.position);
  }
  if (!symbol.is("+") && !(symbol.is("-") && left.type.is_pointer())) {
    throw InputError(symbol.position, "'" + symbol.text + "' cannot be applied to a pointer");
  }
  const Expr bytes = other.as_integer() * stride;
  return Operand::pointer(pointer.value + (symbol.is("+") ? bytes : -bytes), pointer.pointee, left.position)
      .repeated_like(pointer);
}

Expr integer_arithmetic(const Token& symbol, Expr a, Expr b) {
  // The builders would fold the clamp into the result.
  const bool is_known_count = (symbol.is("<<") || symbol.is(">>")) && (b.is_constant() || ir::is_choice(b));
  if (is_known_count && !b.bounds().within({0, ir::max_shift}))
    throw ir::InputError(symbol.position,
                         "the count of a shift must lie in 0 .. " + std::to_string(ir::max_shift));
  switch (symbol.text[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return ir::divide(a, b);
    case '%': return ir::remainder(a, b);
    case '&': return ir::bit_and(a, b);
    case '|': return ir::bit_or(a, b);
    case '^': return ir::bit_xor(a, b);
    case '<': return ir::shift_left(a, b);
    default: return ir::shift_right(a, b);
  }
}

}  // namespace

Operand Operand::of(Expr value, const ir::Position& position) {
  return {.value = value, .position = position};
}

Operand Operand::stored(Expr value, Type type, const ir::Position& position) {
  return {.value = value, .type = type, .position = position};
}

Operand Operand::pointer(Expr value, const ir::SourceType* pointee, const ir::Position& position) {
  return {value, Type::pointer(), pointee, position};
}

Operand Operand::place(Expr address, const ir::SourceType* type, const ir::Position& position) {
  return {.position = position, .address = address, .place_type = type};
}

Operand Operand::repeated_like(const Operand& range) const {
  Operand result = *this;
  result.count = range.count;
  result.stride = range.stride;
  return result;
}

const Operand& Operand::single() const {
  if (count) {
    throw InputError(position,
                     "a range is supported only once in each argument of \\valid, \\separated or 'assigns'");
  }
  return *this;
}

ir::Span Operand::as_span() const {
  if (place_type != nullptr && place_type->kind == ir::SourceType::Kind::Array && place_type->size == 0)
    throw InputError(position, "the size of this array is not known; name a range of its elements");
  const uint64_t size = ir::stride_of(place_type);
  return {address, count ? count : ir::number(1), count ? stride : size, size};
}

Expr Operand::as_condition() const {
  if (value.sort() == Sort::Bool) return value;
  return type.is_float() ? !ir::float_equal(value, ir::number(0), type) : ir::nonzero(as_raw());
}

Expr Operand::as_raw() const {
  if (single().value.sort() == Sort::Array)
    throw InputError(position, "this is a region of memory; it needs an index");
  return value.sort() == Sort::Bool ? ir::zero_or_one(value) : value;
}

Expr Operand::as_integer() const {
  if (type.is_pointer()) throw InputError(position, "expected an integer, but this is a pointer");
  if (type.is_float()) throw InputError(position, "expected an integer, but this is a float");
  return as_raw();
}

Expr Operand::as_float(Type wanted) const {
  if (!type.is_float()) return ir::int_to_float(as_integer(), wanted);
  return type == wanted ? value : ir::float_convert(value, type, wanted);
}

Expr Operand::as_array() const {
  if (value.sort() != Sort::Array) throw InputError(position, "expected a region of memory");
  return value;
}

ir::Integer Operand::as_constant(const ir::Integer& low, const std::optional<ir::Integer>& high) const {
  const Expr number = as_integer();
  if (number.is_constant() && number.value() >= low && (!high || number.value() <= *high))
    return number.value();
  throw InputError(
      position, "expected a constant from " + low.to_string() + (high ? " to " + high->to_string() : " up"));
}

Operand apply_unary(const Token& symbol, const Operand& operand) {
  if (symbol.is("!")) return Operand::of(!operand.as_condition(), symbol.position);
  if (symbol.is("~")) return Operand::of(ir::bit_not(operand.as_integer()), symbol.position);
  if (operand.type.is_float()) {
    const Expr value = symbol.is("-") ? ir::float_negate(operand.value, operand.type) : operand.value;
    return Operand::stored(value, operand.type, symbol.position);
  }
  return Operand::of(symbol.is("-") ? -operand.as_integer() : operand.as_integer(), symbol.position);
}

Operand apply_binary(const Token& symbol, const Operand& left, const Operand& right) {
  if (is_comparison(symbol)) return Operand::of(compare(symbol, left, right), left.position);
  if (left.type.is_float() || right.type.is_float()) return float_arithmetic(symbol, left, right);
  if (left.type.is_pointer() || right.type.is_pointer()) return pointer_arithmetic(symbol, left, right);
  return Operand::of(integer_arithmetic(symbol, left.as_integer(), right.as_integer()), left.position);
}

Operand apply_conditional(const Operand& condition, const Operand& then, const Operand& otherwise) {
  const Expr test = condition.as_condition();
  if (then.type.is_float() || otherwise.type.is_float()) {
    const Type type = common_float(then, otherwise);
    return Operand::stored(ir::ite(test, then.as_float(type), otherwise.as_float(type)), type,
                           condition.position);
  }
  if (then.type.is_pointer() || otherwise.type.is_pointer()) {
    return Operand::pointer(ir::ite(test, then.as_raw(), otherwise.as_raw()),
                            then.pointee != nullptr ? then.pointee : otherwise.pointee, condition.position);
  }
  const Sort sort = then.single().value.sort();
  const bool alike = sort == otherwise.single().value.sort() &&
                     (sort != Sort::Array || then.value.type() == otherwise.value.type());
  return Operand::of(
      alike ? ir::ite(test, then.value, otherwise.value) : ir::ite(test, then.as_raw(), otherwise.as_raw()),
      condition.position);
}

Operand apply_cast(const ir::SourceType& type, const Operand& operand, unsigned pointer_bytes) {
  const Type scalar = type.scalar;
  const ir::Position& position = operand.position;
  if (type.kind == ir::SourceType::Kind::Pointer) {
    if (operand.type.is_pointer() || operand.as_integer().is_false()) {
      return Operand::pointer(operand.as_raw(), type.element, position);
    }
    const Expr address = ir::wrap(operand.as_integer(), Type::integer(pointer_bytes * 8, false));
    return Operand::pointer(ir::int_to_pointer(address), type.element, position);
  }
  if (type.kind != ir::SourceType::Kind::Scalar)
    throw InputError(position, "cannot cast to " + type.spelling);
  if (scalar.is_float()) return Operand::stored(operand.as_float(scalar), scalar, position);
  if (scalar.bits == 1 && !type.spelling.ends_with(')')) return Operand::of(operand.as_condition(), position);
  if (operand.type.is_pointer()) return Operand::of(ir::pointer_to_int(operand.as_raw(), scalar), position);
  const Expr integer = operand.type.is_float() ? ir::float_to_int(operand.value, operand.type, scalar.bits)
                                               : operand.as_integer();
  return Operand::of(ir::wrap(integer, scalar), position);
}

}  // namespace predicant::spec

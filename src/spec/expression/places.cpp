#include <algorithm>

#include "ir/build.h"
#include "spec/expression/parser.h"
#include "spec/expression_parser.h"

namespace predicant::spec {
namespace {

using ir::Expr;
using ir::InputError;
using ir::SourceType;
using Kind = SourceType::Kind;

/// Looks into anonymous members too. The offset of the result is from the start of `aggregate`.
std::optional<SourceType::Field> find_field(const SourceType& aggregate, const std::string& name) {
  for (const SourceType::Field& field : aggregate.fields) {
    if (field.name == name) return field;
    if (!field.name.empty() || field.type == nullptr) continue;
    if (std::optional<SourceType::Field> inner = find_field(*field.type, name)) {
      inner->bit_offset += field.bit_offset;
      return inner;
    }
  }
  return std::nullopt;
}

}  // namespace

/// The value at a place; an array or a function stands for its address.
Operand Parser::read(const Operand& operand) const {
  if (operand.value) return operand;
  const SourceType* type = operand.place_type;
  if (type != nullptr && type->kind == Kind::Array) {
    return Operand::pointer(operand.address, type->element, operand.position).repeated_like(operand);
  }
  const auto is_at_address = [&](const ir::Function& function) {
    return function.object != 0 && ir::address(function.object) == operand.address;
  };
  if (type == nullptr || (type->kind != Kind::Scalar && type->kind != Kind::Pointer)) {
    if (std::ranges::any_of(program_.functions, is_at_address)) {
      return Operand::pointer(operand.address, nullptr, operand.position);
    }
    throw InputError(operand.position, type != nullptr
                                           ? "cannot compute with a value of type '" + type->spelling + "'"
                                           : "the type of this is not known; add a cast");
  }
  if (vocabulary_ != nullptr && type->scalar.is_float() && type->scalar.bits > 64)
    throw InputError(operand.position, "a long double in memory is not supported in a contract");
  // _Bool takes a byte in memory.
  const ir::Type stored = type->scalar.bits == 1 ? ir::Type::integer(8, false) : type->scalar;
  const Expr value = in_state(ir::load(operand.single().address, stored));
  return {stored == type->scalar ? value : ir::wrap(value, type->scalar), type->scalar, type->element,
          operand.position};
}

Operand Parser::dereference(const Operand& pointer) const {
  if (!pointer.type.is_pointer()) throw InputError(pointer.position, "expected a pointer");
  return Operand::place(pointer.value, pointer.pointee, pointer.position).repeated_like(pointer);
}

Operand Parser::subscript(const Operand& base, const Operand& index) const {
  if (base.value.sort() == ir::Sort::Array) {
    return Operand::stored(ir::select(base.value, index.as_raw()), base.value.type(), base.position);
  }
  if (!base.type.is_pointer()) throw InputError(base.position, "expected an array or a pointer");
  if (index.type.is_pointer()) throw InputError(index.position, "expected an integer, but this is a pointer");
  if (vocabulary_ != nullptr && base.pointee != nullptr && base.pointee->size == 0)
    throw InputError(base.position, "the size of '" + base.pointee->spelling + "' is not known");
  return dereference(apply_binary({Token::Kind::Symbol, "+", index.position}, base, index));
}

Operand Parser::member(const Operand& aggregate) {
  if (tokens_.peek().kind != Token::Kind::Identifier) throw tokens_.expected("the name of a field");
  const Token& name = tokens_.take();
  const SourceType* type = aggregate.place_type;
  if (type == nullptr || (type->kind != Kind::Struct && type->kind != Kind::Union)) {
    throw InputError(name.position,
                     "'" + name.text + "' is asked of something that is not a struct or union");
  }
  const std::optional<SourceType::Field> field = find_field(*type, name.text);
  if (!field) throw InputError(name.position, "'" + type->spelling + "' has no field '" + name.text + "'");
  if (field->bit_width != 0) throw InputError(name.position, "bit-fields are not supported in expressions");
  return Operand::place(aggregate.address + ir::number(field->bit_offset / 8), field->type,
                        aggregate.position)
      .repeated_like(aggregate);
}

Expr Parser::lowered(Expr expr, const ir::Position& position) const {
  if (!program_.lower_expression) return expr;
  const Expr result = program_.lower_expression(expr);
  if (result.empty())
    throw UnreachedError(position, "this reads memory that the program never uses in that way");
  return result;
}

}  // namespace predicant::spec

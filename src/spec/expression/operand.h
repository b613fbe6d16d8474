// The values that the parser computes with, and what C's operators do to them.
#pragma once

#include <optional>

#include "ir/frame.h"
#include "ir/program.h"
#include "spec/expression/tokens.h"

namespace predicant::spec {

struct Operand {
  /// Of the IR's sorts. A pointer is an integer, and a float its bits; `type` tells them apart.
  ir::Expr value;
  ir::Type type = ir::Type::integer(64, true);  ///< Only the kind counts, and the width of a float.
  const ir::SourceType* pointee = nullptr;
  ir::Position position;

  /// Set for a place in memory. `value` is then empty, unless a variable is known to hold the place.
  ir::Expr address;
  const ir::SourceType* place_type = nullptr;
  ir::Expr variable;  ///< In a clause: set for the bare name of a variable that is not in memory.

  /// Set for a range, as in `a + (0 .. n-1)`. The value or the address is then the first of so many.
  ir::Expr count;
  uint64_t stride = 1;

  /// A formula, an integer or an array.
  static Operand of(ir::Expr value, const ir::Position& position);
  /// What a variable or memory cell of that type holds.
  static Operand stored(ir::Expr value, ir::Type type, const ir::Position& position);
  static Operand pointer(ir::Expr value, const ir::SourceType* pointee, const ir::Position& position);
  static Operand place(ir::Expr address, const ir::SourceType* type, const ir::Position& position);

  Operand repeated_like(const Operand& range) const;
  /// Throws ir::InputError for a range.
  const Operand& single() const;
  /// For a place.
  ir::Span as_span() const;

  // These are for values, not places, and throw ir::InputError for the wrong kind.
  ir::Expr as_condition() const;
  ir::Expr as_integer() const;
  /// The integer that stands for any scalar.
  ir::Expr as_raw() const;
  ir::Expr as_float(ir::Type wanted) const;
  ir::Expr as_array() const;
  ir::Integer as_constant(const ir::Integer& low, const std::optional<ir::Integer>& high = {}) const;
};

Operand parse_literal(const Token& token);
Operand apply_unary(const Token& symbol, const Operand& operand);
/// Any operator of two operands but the logical ones.
Operand apply_binary(const Token& symbol, const Operand& left, const Operand& right);
Operand apply_conditional(const Operand& condition, const Operand& then, const Operand& otherwise);
Operand apply_cast(const ir::SourceType& type, const Operand& operand, unsigned pointer_bytes);
/// Whether `\name(...)` is a function of the language.
bool is_builtin(const std::string& name);
Operand apply_builtin(const Token& name, const std::vector<Operand>& arguments);

}  // namespace predicant::spec

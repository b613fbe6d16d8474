#pragma once

#include "frontend/emitter.h"

namespace predicant::frontend {

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor
};
enum class Relation : uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

/// C's operators and conversions in terms of mathematical ones, with a Check for each way to go wrong.
class Arithmetic {
 public:
  explicit Arithmetic(Emitter& out) : out_(out) {}

  /// As under -fwrapv.
  bool signed_wraps = false;

  ir::Expr convert(Value value, ir::Type to);
  /// Both operands have the type, except for the count of a shift.
  ir::Expr apply(Operator op, ir::Expr a, ir::Expr b, ir::Type type);
  ir::Expr negate(Value value);
  /// The address `index` elements of `stride` bytes further on.
  ir::Expr advance(ir::Expr pointer, Value index, ir::Expr stride);
  /// How many elements of `stride` bytes lie between two pointers.
  ir::Expr distance(ir::Expr to, ir::Expr from, ir::Expr stride);

 private:
  ir::Expr truncate_float(Value value, ir::Type to);
  ir::Expr in_range(ir::Expr exact, ir::Type type, const char* operation);
  ir::Expr narrowed(ir::Expr value, ir::Type type);
  ir::Expr divide(Operator op, ir::Expr a, ir::Expr b, ir::Type type);
  ir::Expr shift(Operator op, ir::Expr a, ir::Expr count, ir::Type type);

  Emitter& out_;
};

/// A scalar as a condition.
ir::Expr truth(Value value);
ir::Expr compare(Relation relation, ir::Expr a, ir::Expr b, ir::Type type);

}  // namespace predicant::frontend

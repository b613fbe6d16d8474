#pragma once

#include <string>

#include "ir/expr.h"

namespace predicant::ir::print {

/// How tightly a text holds together, loosest first.
enum class Level : uint8_t {
  Conditional,
  Equivalence,
  Implication,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Comparison,
  Shift,
  Additive,
  Multiplicative,
  Unary,
  Postfix,
};

/// A printed expression. It always has the value of what it was printed from; its kind is how the parser will
/// see it, which decides what an operator does to it.
struct Text {
  std::string code;
  Level level = Level::Postfix;
  Type type = Type::integer(64, true);  ///< Only the kind counts, and the width of a float.
  const SourceType* pointee = nullptr;
  /// For a pointer: what the parser builds for it before memory is lowered.
  Expr unlowered;

  /// In parentheses unless it holds together at least so tightly.
  std::string at(Level wanted) const { return level >= wanted ? code : "(" + code + ")"; }
  /// As an operand of integer arithmetic.
  Text as_integer() const {
    return type.is_pointer() || type.is_float() ? Text{"\\raw(" + code + ")"} : *this;
  }
};

/// A left-associative operator.
inline Text binary(const Text& left, const std::string& symbol, const Text& right, Level level) {
  const auto tighter = static_cast<Level>(static_cast<int>(level) + 1);
  return {left.at(level) + " " + symbol + " " + right.at(tighter), level};
}

inline Text prefixed(const std::string& prefix, const Text& operand) {
  const bool would_merge = prefix == "-" && operand.code.starts_with('-');
  return {prefix + (would_merge ? "(" + operand.code + ")" : operand.at(Level::Unary)), Level::Unary};
}

inline Text typed(Text text, Type type) {
  text.type = type;
  return text;
}

}  // namespace predicant::ir::print

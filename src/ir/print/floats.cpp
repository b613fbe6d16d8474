#include "ir/build.h"
#include "ir/floating.h"
#include "ir/print/printer.h"

namespace predicant::ir::print {
namespace {

constexpr const char* rounding_names[] = {"\\rint(", "\\round(", "\\ceil(", "\\floor(", "\\trunc("};

/// The nodes a few levels below `root`, among which is the float that it negates, if it does.
std::vector<Expr> near_below(Expr root) {
  constexpr size_t enough = 12;
  std::vector<Expr> nodes{root};
  for (size_t next = 0; next < nodes.size() && nodes.size() < enough; ++next) {
    for (const Expr operand : nodes[next].operands()) {
      if (nodes.size() < enough) nodes.push_back(operand);
    }
  }
  return nodes;
}

}  // namespace

/// The float that has the bits of `expr`.
Text Printer::floating(Expr expr, Type type) const {
  const auto found = texts_.find(expr);
  if (found != texts_.end() && found->second.type == type) return found->second;
  const std::string from_bits = type.bits == 32   ? "\\float("
                                : type.bits == 64 ? "\\double("
                                                  : "\\long_double(";
  if (expr.is_constant()) {
    const std::string digits = float_to_string(expr.value(), type);
    if (digits == "NAN") return typed({from_bits + expr.value().to_string() + ")"}, type);
    if (digits.ends_with("INFINITY") && type.bits != 32) {
      return {"(" + type_name(type) + ")" + digits, Level::Unary, type};
    }
    const char* suffix = type.bits == 64 || digits.ends_with("INFINITY") ? "" : type.bits == 32 ? "f" : "L";
    return {digits + suffix, digits.starts_with('-') ? Level::Unary : Level::Postfix, type};
  }
  for (const Expr inner : near_below(expr)) {
    if (text(inner).type != type) continue;
    if (float_negate(inner, type) == expr) return typed(prefixed("-", text(inner)), type);
    if (float_abs(inner, type) == expr) return typed({"\\fabs(" + text(inner).code + ")"}, type);
  }
  return typed({from_bits + integer(expr).code + ")"}, type);
}

Text Printer::float_operation(Expr node) const {
  const Type type = node.type();
  const auto operand = [&](size_t index) { return floating(node[index], type); };
  const auto infix = [&](const char* symbol, Level level) {
    return typed(binary(operand(0), symbol, operand(1), level),
                 level == Level::Comparison ? Type::boolean() : type);
  };
  const std::string cast = "(" + type_name(type) + ")";
  switch (node.op()) {
    case Op::FloatAdd: {
      Text left = operand(0);
      Text right = operand(1);
      const auto is_negated = [](const Text& part) {
        return part.level == Level::Unary && part.code.starts_with('-');
      };
      if (is_negated(left) && !is_negated(right)) std::swap(left, right);
      const bool subtracts = is_negated(right);
      if (subtracts) right.code.erase(0, 1);
      return typed(binary(left, subtracts ? "-" : "+", right, Level::Additive), type);
    }
    case Op::FloatMultiply: return infix("*", Level::Multiplicative);
    case Op::FloatDivide: return infix("/", Level::Multiplicative);
    case Op::FloatLess: return infix("<", Level::Comparison);
    case Op::FloatEqual: return infix("==", Level::Comparison);
    case Op::FloatSqrt: return typed({"\\sqrt(" + operand(0).code + ")"}, type);
    case Op::FloatRound:
      return typed({rounding_names[node.value().to_int64()] + operand(0).code + ")"}, type);
    case Op::FloatConvert: {
      const Type from = Type::floating(static_cast<unsigned>(node.value().to_int64()));
      return typed(prefixed(cast, floating(node[0], from)), type);
    }
    case Op::IntToFloat: return typed(prefixed(cast, integer(node[0])), type);
    default: return {"\\to_integer(" + operand(0).code + ", " + node.value().to_string() + ")"};
  }
}

}  // namespace predicant::ir::print

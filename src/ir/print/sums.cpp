#include <algorithm>

#include "ir/build.h"
#include "ir/print/printer.h"

namespace predicant::ir::print {
namespace {

Text scaled(const Integer& factor, const Text& term) {
  if (factor == 1) return term;
  const bool is_product =
      term.level == Level::Multiplicative && term.code.find_first_of("/%") == std::string::npos;
  return {factor.to_string() + " * " + (is_product ? term.code : term.at(Level::Unary)),
          Level::Multiplicative};
}

}  // namespace

Text number_text(const Integer& value) {
  return {value.to_string(), value < 0 ? Level::Unary : Level::Postfix};
}

Linear Printer::linear(Expr expr) const {
  return binding_of_.contains(expr) ? Linear{0, {{expr, 1}}} : Linear::of(expr);
}

Text Printer::sum(const Linear& linear) const {
  const std::optional<Displaced> address = split_pointer(linear);
  return address ? pointer(*address) : integer_sum(linear);
}

Text Printer::integer_sum(Linear linear) const {
  std::vector<Text> added;
  std::vector<Text> subtracted;
  while (std::optional<Text> modulus = take_modulus(linear)) added.push_back(*modulus);
  for (const auto& [term, coefficient] : linear.terms) {
    (coefficient > 0 ? added : subtracted).push_back(scaled(abs(coefficient), integer(term)));
  }
  if (added.empty() && (linear.constant > 0 || subtracted.empty())) {
    added.push_back(number_text(std::exchange(linear.constant, 0)));
  }
  if (added.size() == 1 && subtracted.empty() && linear.constant.is_zero()) return added[0];

  std::string code;
  for (const Text& part : added) code += (code.empty() ? "" : " + ") + part.at(Level::Multiplicative);
  for (const Text& part : subtracted) {
    const std::string operand = part.at(Level::Multiplicative);
    code += !code.empty() ? " - " + operand : operand.starts_with('-') ? "-(" + operand + ")" : "-" + operand;
  }
  if (!linear.constant.is_zero())
    code += (linear.constant > 0 ? " + " : " - ") + abs(linear.constant).to_string();
  return {code, Level::Additive};
}

/// Finds `a - c * floor(a / c)` in the sum, and takes it out.
std::optional<Text> Printer::take_modulus(Linear& sum) const {
  for (const auto& [term, coefficient] : sum.terms) {
    if (!term.is(Op::FloorDivide) || binding_of_.contains(term) || coefficient != -term.value()) continue;
    const Linear dividend = linear(term[0]);
    const auto is_present = [&](const auto& part) { return sum.coefficient(part.first) == part.second; };
    if (!std::ranges::all_of(dividend.terms, is_present)) continue;
    const Text divisor = number_text(term.value());
    const Text modulus = term[0].bounds().non_negative()
                             ? binary(integer(term[0]), "%", divisor, Level::Multiplicative)
                             : Text{"\\floor_mod(" + integer(term[0]).code + ", " + divisor.code + ")"};
    sum.add({0, {{term, coefficient}}}, -1);
    sum.add(dividend, -1);
    return modulus;
  }
  return std::nullopt;
}

Text Printer::floor_quotient(Expr node) const {
  const std::optional<unsigned> shift = node.value().exact_log2();
  if (shift == offset_bits) {
    Linear address = linear(node[0]);
    address.constant -= Integer::power_of_two(offset_bits - 1);
    if (object_of(address.to_expr()) == node) return {"\\object(" + sum(address).code + ")"};
  }
  const Text dividend = integer(node[0]);
  if (node[0].bounds().non_negative())
    return binary(dividend, "/", number_text(node.value()), Level::Multiplicative);
  if (shift && *shift <= max_shift)
    return {dividend.at(Level::Unary) + " >> " + std::to_string(*shift), Level::Shift};
  return {"\\floor_div(" + dividend.code + ", " + node.value().to_string() + ")"};
}

}  // namespace predicant::ir::print

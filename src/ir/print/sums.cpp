#include <algorithm>

#include "ir/build.h"
#include "ir/old_value.h"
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
  if (std::optional<Text> distance = take_distance(linear, 1)) added.push_back(*distance);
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

/// Finds the difference of two pointers to elements of that size in the sum, and takes it out.
std::optional<Text> Printer::take_distance(Linear& sum, const Integer& stride) const {
  const auto with_factor = [&](int factor) {
    const auto found = std::ranges::find_if(sum.terms, [&](const auto& term) {
      const Text& pointer = text(term.first);
      return term.second == factor && (factor < 0 || remembered_by(term.first).empty()) &&
             pointer.type.is_pointer() && pointer.pointee != nullptr && stride == pointer.pointee->size;
    });
    return found != sum.terms.end() ? found->first : Expr();
  };
  const Expr end = with_factor(1);
  if (end.empty()) return std::nullopt;
  const auto origin = std::ranges::find_if(
      sum.terms, [&](const auto& term) { return term.second == -1 && remembered_by(term.first) == end; });
  const Expr start = origin != sum.terms.end() ? origin->first : with_factor(-1);
  if (start.empty()) {
    const std::optional<Displaced> array = split_pointer({-sum.constant});
    if (!array || array->base.pointee == nullptr || stride != array->base.pointee->size) return std::nullopt;
    sum.add({0, {{end, 1}}}, -1);
    sum.constant = -array->offset.constant;
    return binary(text(end), "-", array->base, Level::Additive);
  }
  sum.add({0, {{end, 1}}}, -1);
  sum.add({0, {{start, 1}}}, 1);
  return binary(text(end), "-", text(start), Level::Additive);
}

Text Printer::quotient(Expr node) const {
  Linear bytes = linear(node[0]);
  const std::optional<Text> distance =
      node[1].is_constant() ? take_distance(bytes, node[1].value()) : std::nullopt;
  if (distance && is_zero(bytes)) return *distance;
  return binary(integer(node[0]), "/", integer(node[1]), Level::Multiplicative);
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

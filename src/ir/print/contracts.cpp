// What only contracts speak of: the state at the function's entry, and valid ranges of memory.
#include <algorithm>

#include "ir/build.h"
#include "ir/old_value.h"
#include "ir/print/printer.h"
#include "ir/walk.h"

namespace predicant::ir::print {

Expr without_old_values(Expr expr) {
  return Rewriter([](Expr node, std::span<const Expr>) { return remembered_by(node); })(expr);
}

std::string Printer::at_entry(const std::string& code) const {
  return place_ == ClausePlace::Loop ? "\\at(" + code + ", Pre)" : "\\old(" + code + ")";
}

/// The variable whose value at the entry of this very function the ghost keeps, or else nothing.
Expr Printer::remembered_here(Expr ghost) const {
  const Expr variable = remembered_by(ghost);
  return !variable.empty() && ghost.variable().owner == scope_ ? variable : Expr();
}

bool Printer::is_fixed_parameter(Expr variable) const {
  if (scope_ == no_function) return false;
  const Function& function = program_.functions[scope_];
  const auto assigns = [&](const Edge& edge) {
    return std::ranges::count(targets_of(edge.statement), variable) != 0;
  };
  return std::ranges::count(function.parameters, variable) != 0 &&
         std::ranges::none_of(function.locations,
                              [&](const Location& at) { return std::ranges::any_of(at.edges, assigns); });
}

/// A parameter that is never assigned is its own old value.
Expr Printer::with_plain_parameters(Expr expr) const {
  if (!program_.has_contracts) return expr;
  return Rewriter([&](Expr node, std::span<const Expr>) {
    const Expr variable = remembered_here(node);
    return !variable.empty() && is_fixed_parameter(variable) ? variable : Expr();
  })(expr);
}

/// A cell of memory as it was at the entry. Inside `\old`, a term of the address that may have changed since
/// then has to say that it means its present value.
std::optional<Text> Printer::old_cell(Expr select) {
  const auto is_timeless = [&](Expr variable) {
    return dependence(variable) != Dependence::None || is_fixed_parameter(variable) ||
           !remembered_here(variable).empty() || names_->object_at(variable) != 0;
  };
  std::vector<std::pair<Expr, Text>> saved;
  for (const auto& [term, coefficient] : linear(select[1]).terms) {
    Text& inside = texts_.at(term);
    saved.emplace_back(term, inside);
    if (const Expr variable = remembered_here(term)) {
      inside.code = names_->spell_variable(variable, scope_, line_);
    } else if (!std::ranges::all_of(variables_of(term), is_timeless)) {
      inside.code = "\\at(" + inside.code + ", Here)";
      inside.level = Level::Postfix;
    }
  }
  std::optional<Text> path = read(select, select[1], select.type());
  for (auto& [term, outside] : saved) texts_.at(term) = std::move(outside);
  if (!path) return std::nullopt;
  path->code = at_entry(path->code);
  path->level = Level::Postfix;
  return path;
}

/// `a + (first .. last)` or, as a place, `a[first .. last]`: the elements from the address on.
std::optional<std::string> Printer::element_range(Expr address, Expr bytes, bool as_place) const {
  const std::optional<Displaced> split = split_pointer(linear(address));
  if (!split) return std::nullopt;
  const Integer stride = stride_of(split->base.pointee);
  Linear offset = split->offset;
  Linear size = linear(bytes);
  const Linear first = take_elements(offset, stride);
  Linear last = take_elements(size, stride);
  if (!is_zero(offset) || !is_zero(size)) return std::nullopt;
  last.add(first, 1);
  last.constant -= 1;
  const std::string range = integer_sum(first).code + " .. " + integer_sum(last).code;
  if (!as_place) return split->base.at(Level::Additive) + " + (" + range + ")";
  const SourceType* type = split->object != 0 ? program_.objects[split->object].source_type : nullptr;
  const bool is_array = type != nullptr && type->kind == SourceType::Kind::Array;
  return (is_array ? names_->spell_object(split->object, scope_, line_) : split->base.at(Level::Postfix)) +
         "[" + range + "]";
}

std::optional<std::string> Printer::print_elements(Expr address, Expr bytes) {
  address = with_plain_parameters(address);
  bytes = with_plain_parameters(bytes);
  prepare(address);
  prepare(bytes);
  return bindings_.empty() ? element_range(address, bytes, true) : std::nullopt;
}

Text Printer::validity(Expr node) const {
  const Text& start = text(node[0]);
  std::optional<std::string> range =
      node[1] == number(stride_of(start.pointee)) ? start.code : element_range(node[0], node[1], false);
  if (!range) {
    Linear last = linear(node[1]);
    last.constant -= 1;
    range = "(char *)" + start.at(Level::Unary) + " + (0 .. " + integer_sum(last).code + ")";
  }
  return typed({(node.value().is_zero() ? "\\valid_read(" : "\\valid(") + *range + ")"}, Type::boolean());
}

}  // namespace predicant::ir::print

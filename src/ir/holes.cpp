#include "ir/holes.h"

#include <algorithm>
#include <set>

#include "ir/build.h"
#include "ir/polarity.h"

namespace predicant::ir {
namespace {

/// No C identifier is spelled like this.
constexpr std::string_view indicator_name = "\\chosen";

}  // namespace

Expr hole(const std::vector<Expr>& predicates) {
  std::vector<Expr> parts;
  parts.reserve(predicates.size());
  for (const Expr predicate : predicates)
    parts.push_back(implies(make_symbol(std::string(indicator_name), Type::boolean()), predicate));
  return all_of(std::move(parts));
}

bool is_indicator(Expr expr) {
  return expr.is(Op::Variable) && expr.variable().name == indicator_name;
}

std::optional<std::vector<Expr>> strengthening_literals(Expr formula) {
  std::set<Expr> indicators;
  std::vector<Expr> literals;
  for (const auto& [node, is_positive] : occurrences_in(formula, [](Expr) { return true; })) {
    if (!is_indicator(node)) continue;
    if (!indicators.insert(node).second) return std::nullopt;
    literals.push_back(is_positive ? !node : node);
  }
  std::ranges::sort(literals, {}, [](Expr literal) { return literal.is(Op::Not) ? literal[0] : literal; });
  return literals;
}

}  // namespace predicant::ir

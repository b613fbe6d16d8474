#include "ir/quantifier.h"

#include <algorithm>
#include <ranges>

#include "ir/build.h"
#include "ir/node_table.h"
#include "ir/walk.h"

namespace predicant::ir {
namespace {

/// Only this makes Bound variables, and make_variable() numbers them in order.
Expr binder_of_level(uint32_t level) {
  static auto* binders = new std::vector<Expr>;
  while (binders->size() < level) {
    binders->push_back(make_variable({.name = "\\k" + std::to_string(binders->size() + 1),
                                      .type = Type::mathematical(),
                                      .role = Variable::Role::Bound}));
  }
  return (*binders)[level - 1];
}

/// `constants` is left with those that the result does not use. Conjuncts can share constants; disjuncts
/// cannot.
Expr open(Expr formula, bool holds, std::span<const Expr>& constants) {
  if (!is_quantified(formula) || constants.empty()) return formula;
  if (formula.is(Op::Not)) return !open(formula[0], !holds, constants);
  if (formula.is(Op::ForAll) && holds) {
    const Expr body = instantiate(formula, constants.front());
    constants = constants.subspan(1);
    return open(body, true, constants);
  }
  if (!formula.is(Op::And) && !formula.is(Op::Or)) return formula;
  const bool shares = formula.is(Op::And) == holds;
  const std::span<const Expr> all = constants;
  std::vector<Expr> parts;
  for (const Expr part : formula.operands()) {
    std::span<const Expr> left = shares ? all : constants;
    parts.push_back(open(part, holds, left));
    if (left.size() < constants.size()) constants = left;
  }
  return rebuild(formula, parts);
}

}  // namespace

Expr detail::bind(Expr binder, Expr body) {
  if (!is_quantified(body) || std::ranges::count(nodes_of(body), binder) == 0) return body;
  return make(Op::ForAll, Sort::Bool, {binder, body});
}

Expr make_integer_symbol(std::string name) {
  return make_symbol(std::move(name), Type::mathematical());
}

Expr for_all(Expr variable, Expr body) {
  const Expr binder = binder_of_level(body.node()->binder_level + 1);
  return detail::bind(binder, substitute(body, variable, binder));
}

Expr exists(Expr variable, Expr body) {
  return !for_all(variable, !body);
}

Expr for_all(std::span<const Expr> variables, Expr body) {
  for (const Expr variable : std::views::reverse(variables)) body = for_all(variable, body);
  return body;
}

Expr instantiate(Expr universal, Expr term) {
  const Expr binder = universal[0];
  Rewriter rewriter([binder](Expr node, std::span<const Expr>) {
    const bool hides_binder = node.is(Op::ForAll) && node[0] == binder;
    return hides_binder ? node : Expr();
  });
  rewriter.replace(binder, term);
  return rewriter(universal[1]);
}

Expr open_universals(Expr formula, std::span<const Expr> constants) {
  return open(formula, true, constants);
}

}  // namespace predicant::ir

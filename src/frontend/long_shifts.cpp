#include "frontend/long_shifts.h"

#include <map>

#include "ir/build.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::frontend {
namespace {

using ir::Expr;
using ir::Op;

Expr has_short_shifts(Expr expr) {
  std::vector<Expr> limits;
  for (const Expr node : ir::nodes_of(expr)) {
    if (node.is(Op::ShiftLeft) || node.is(Op::ShiftRight))
      limits.push_back(ir::less_equal(ir::number(0), node[1]) &&
                       ir::less_equal(node[1], ir::number(ir::max_shift)));
  }
  return ir::all_of(std::move(limits));
}

/// That the formula has this truth value, whatever its long shifts yield.
Expr surely(Expr formula, bool holds, std::map<std::pair<Expr, bool>, Expr>& known) {
  Expr& result = known[{formula, holds}];
  if (result) return result;
  const auto part = [&](Expr operand, bool value) { return surely(operand, value, known); };
  if (formula.is(Op::Not)) return result = part(formula[0], !holds);
  if (formula.is(Op::Ite))
    return result = (part(formula[0], true) && part(formula[1], holds)) ||
                    (part(formula[0], false) && part(formula[2], holds));
  if (formula.is(Op::ForAll)) {
    const Expr symbol = ir::make_integer_symbol("k");
    const Expr body = part(ir::instantiate(formula, symbol), holds);
    return result = holds ? ir::for_all(symbol, body) : ir::exists(symbol, body);
  }
  if (formula.is(Op::And) || formula.is(Op::Or)) {
    std::vector<Expr> parts;
    for (const Expr operand : formula.operands()) parts.push_back(part(operand, holds));
    return result =
               formula.is(Op::And) == holds ? ir::all_of(std::move(parts)) : ir::any_of(std::move(parts));
  }
  // A count inside a quantified term cannot be spoken of out here.
  const Expr is_exact = has_short_shifts(formula);
  return result = ir::is_quantified(is_exact) ? ir::boolean(false) : is_exact && (holds ? formula : !formula);
}

}  // namespace

void refuse_long_shifts(Emitter& out, Expr formula) {
  if (has_short_shifts(formula).is_true()) return;
  std::map<std::pair<Expr, bool>, Expr> known;
  out.check(surely(formula, true, known) || surely(formula, false, known), ir::Fault::Unsupported,
            "a shift in a clause by a count outside 0 .. " + std::to_string(ir::max_shift));
}

}  // namespace predicant::frontend

#include "smt/implicant.h"

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::smt {

using ir::Expr;
using ir::Op;

void Implicant::justify(Expr formula) {
  pending_.push_back(formula);
  drain();
}

Expr Implicant::resolve(Expr term) {
  const Expr result = resolve_cases(term);
  drain();
  return result;
}

void Implicant::drain() {
  while (!pending_.empty()) {
    const Expr next = pending_.back();
    pending_.pop_back();
    if (next.is_constant() || !justified_.insert(next).second) continue;
    if (next.is(Op::Not)) {
      pending_.push_back(next[0]);
    } else if (next.is(Op::Ite)) {
      pending_.insert(pending_.end(), {next[model_.holds(next[0]) ? 1 : 2], next[0]});
    } else if (!next.is(Op::And) && !next.is(Op::Or)) {
      const Expr resolved = resolve_cases(next);
      if (resolved == next) {
        add_literal(next);
      } else {
        pending_.push_back(resolved);
      }
    } else if (const bool value = model_.holds(next); value == next.is(Op::And)) {
      pending_.insert(pending_.end(), next.operands().rbegin(), next.operands().rend());
    } else {
      pending_.push_back(choose_reason(next, value));
    }
  }
}

/// One operand with the value: if possible, one that costs no new literal.
Expr Implicant::choose_reason(Expr connective, bool value) {
  Expr reason;
  for (const Expr operand : connective.operands()) {
    if (model_.holds(operand) != value) continue;
    if (justified_.contains(operand.is(Op::Not) ? operand[0] : operand)) return operand;
    if (reason.empty()) reason = operand;
  }
  return reason;
}

void Implicant::add_literal(Expr atom) {
  if (added_.insert(atom).second) literals_.push_back(model_.holds(atom) ? atom : !atom);
}

Expr Implicant::resolve_cases(Expr root) {
  std::vector<Expr> stack{root}, operands;
  while (!stack.empty()) {
    const Expr node = stack.back();
    if (resolved_.contains(node)) {
      stack.pop_back();
      continue;
    }
    const bool is_choice = node.is(Op::Ite);
    const size_t height = stack.size();
    operands.clear();
    for (const Expr operand :
         is_choice ? node.operands().subspan(model_.holds(node[0]) ? 1 : 2, 1) : node.operands()) {
      const auto found = resolved_.find(operand);
      if (found == resolved_.end()) {
        stack.push_back(operand);
      } else {
        operands.push_back(found->second);
      }
    }
    if (stack.size() > height) continue;
    if (is_choice) pending_.push_back(node[0]);
    const Expr result = is_choice ? operands[0] : ir::rebuild(node, operands);
    resolved_[node] = result.is(Op::Wrap) ? resolve_wrap(result) : result;
  }
  return resolved_[root];
}

Expr Implicant::resolve_wrap(Expr wrapped) {
  constexpr unsigned fewest_bits = 8;  // A narrower one is a test of bits, and better left as it is.
  const ir::Bounds& bounds = wrapped[0].bounds();
  const ir::Type type = wrapped.type();
  if (type.bits < fewest_bits || !bounds.finite || ((bounds.high - bounds.low) >> type.bits) > 4)
    return wrapped;
  const Expr shifted = wrapped[0] + ir::number(model_(wrapped) - model_(wrapped[0]));
  pending_.push_back(ir::fits(shifted, type));
  return shifted;
}

}  // namespace predicant::smt

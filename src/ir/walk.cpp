#include "ir/walk.h"

#include <unordered_set>

#include "ir/build.h"

namespace predicant::ir {

std::vector<Expr> nodes_of(std::span<const Expr> roots) {
  std::vector<Expr> nodes;
  std::unordered_set<Expr> seen;
  for (const Expr root : roots) {
    post_order(
        root, [&](Expr node) { return seen.contains(node); },
        [&](Expr node) {
          seen.insert(node);
          nodes.push_back(node);
        });
  }
  return nodes;
}

std::vector<Expr> nodes_of(Expr root) {
  return nodes_of(std::span(&root, 1));
}

std::vector<Expr> variables_of(Expr root) {
  std::vector<Expr> nodes = nodes_of(root);
  std::erase_if(nodes, [](Expr node) {
    return !node.is(Op::Variable) || node.variable().role == Variable::Role::Bound;
  });
  return nodes;
}

std::vector<Expr> conjuncts_of(Expr formula) {
  std::vector<Expr> conjuncts;
  std::unordered_set<Expr> seen;
  std::vector<Expr> pending{formula};
  while (!pending.empty()) {
    const Expr next = pending.back();
    pending.pop_back();
    if (next.is_true() || !seen.insert(next).second) continue;
    if (next.is(Op::And)) {
      pending.insert(pending.end(), next.operands().rbegin(), next.operands().rend());
    } else if (next.is(Op::Not) && next[0].is(Op::Or)) {
      for (size_t i = next[0].operands().size(); i-- > 0;) pending.push_back(!next[0][i]);
    } else {
      conjuncts.push_back(next);
    }
  }
  return conjuncts;
}

std::vector<Expr> disjuncts_of(Expr formula) {
  std::vector<Expr> parts = conjuncts_of(!formula);
  for (Expr& part : parts) part = !part;
  return parts;
}

std::vector<Expr> atoms_of(Expr formula) {
  std::vector<Expr> atoms;
  std::unordered_set<Expr> seen;
  std::vector<Expr> pending{formula};
  while (!pending.empty()) {
    const Expr next = pending.back();
    pending.pop_back();
    if (next.is_constant() || !seen.insert(next).second) continue;
    if (next.is(Op::Not) || next.is(Op::And) || next.is(Op::Or) || next.is(Op::Ite)) {
      pending.insert(pending.end(), next.operands().rbegin(), next.operands().rend());
    } else {
      atoms.push_back(next);
    }
  }
  return atoms;
}

Expr Rewriter::operator()(Expr root) {
  std::vector<Expr> operands;
  post_order(
      root, [this](Expr node) { return results_.contains(node); },
      [&](Expr node) {
        operands.clear();
        for (const Expr operand : node.operands()) operands.push_back(results_.at(operand));
        const Expr replacement = rule_ ? rule_(node, operands) : Expr();
        results_.emplace(node, replacement ? replacement : rebuild(node, operands));
      });
  return results_.at(root);
}

Expr substitute(Expr root, Expr from, Expr to) {
  Rewriter rewriter;
  rewriter.replace(from, to);
  return rewriter(root);
}

}  // namespace predicant::ir

// Walks over expressions. None recurses: an unrolled loop makes terms that are millions deep.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// Calls `visit` on each node below `root`, operands first. `done(node)` must hold once a node is visited;
/// nodes for which it holds already are not entered.
template <typename Done, typename Visit>
void post_order(Expr root, const Done& done, const Visit& visit) {
  if (done(root)) return;
  std::vector<std::pair<Expr, size_t>> stack{{root, 0}};
  while (!stack.empty()) {
    auto& [node, next] = stack.back();
    if (next < node.operands().size()) {
      const Expr operand = node[next++];
      if (!done(operand)) stack.emplace_back(operand, 0);
    } else {
      visit(node);
      stack.pop_back();
    }
  }
}

/// Each node below the roots once, operands first.
std::vector<Expr> nodes_of(std::span<const Expr> roots);
std::vector<Expr> nodes_of(Expr root);
/// Without those that quantifiers bind.
std::vector<Expr> variables_of(Expr root);
/// The operands of nested Ands, and the negated operands of negated Ors.
std::vector<Expr> conjuncts_of(Expr formula);
std::vector<Expr> disjuncts_of(Expr formula);
/// The largest subformulas that are not Boolean connectives.
std::vector<Expr> atoms_of(Expr formula);
/// The literal without its negation.
inline Expr atom_of(Expr literal) {
  return literal.is(Op::Not) ? literal[0] : literal;
}
/// Whether it compares an integer with a constant, as the builders make every integer comparison do.
inline bool is_comparison(Expr expr) {
  return expr.is(Op::Equal) || expr.is(Op::LessEqual);
}

/// Rebuilds expressions bottom-up and remembers the results.
class Rewriter {
 public:
  /// Gets a node and its rewritten operands. Returns its replacement, or an empty Expr to just rebuild it.
  using Rule = std::function<Expr(Expr node, std::span<const Expr> operands)>;

  Rewriter() = default;
  explicit Rewriter(Rule rule) : rule_(std::move(rule)) {}

  /// Replaces `from` by `to`, which is not rewritten further. Call it before the first rewrite.
  void replace(Expr from, Expr to) { results_[from] = to; }
  Expr operator()(Expr root);

 private:
  Rule rule_;
  std::unordered_map<Expr, Expr> results_;
};

Expr substitute(Expr root, Expr from, Expr to);

}  // namespace predicant::ir

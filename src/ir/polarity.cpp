#include "ir/polarity.h"

#include <unordered_set>

namespace predicant::ir {

std::vector<Occurrence> occurrences_in(Expr formula, const std::function<bool(Expr)>& enters) {
  std::vector<Occurrence> found;
  std::unordered_set<uint64_t> seen;
  const auto note = [&](Expr node, bool is_positive) {
    if (seen.insert(uint64_t{node.id()} * 2 + (is_positive ? 1 : 0)).second)
      found.push_back({node, is_positive});
  };
  note(formula, true);
  for (size_t next = 0; next < found.size(); ++next) {
    const auto [node, is_positive] = found[next];
    if (!enters(node)) continue;
    for (size_t i = 0; i < node.operands().size(); ++i) {
      const bool keeps = node.is(Op::And) || node.is(Op::Or) || node.is(Op::ForAll) ||
                         (node.is(Op::Ite) && node.sort() == Sort::Bool && i > 0);
      if (!node.is(Op::Not)) note(node[i], is_positive);
      if (!keeps) note(node[i], !is_positive);
    }
  }
  return found;
}

}  // namespace predicant::ir

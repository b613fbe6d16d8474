#include "ir/open_terms.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "ir/evaluate.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::ir {

OpenTerms::OpenTerms(std::span<const Expr> roots, std::span<const Expr> parameters) {
  std::unordered_set<Expr> open(parameters.begin(), parameters.end());
  for (const Expr node : nodes_of(roots)) {
    const auto is_open = [&](Expr operand) { return open.contains(operand); };
    if (is_quantified(node) || std::ranges::any_of(node.operands(), is_open)) open.insert(node);
  }

  std::unordered_map<Expr, uint32_t> slots;
  const auto place = [&](Expr node) { return slots.emplace(node, slots.size()).first->second; };
  for (const Expr parameter : parameters) place(parameter);
  const auto is_done = [&](Expr node) {
    if (slots.contains(node)) return true;
    if (open.contains(node) && !node.is(Op::ForAll)) return false;
    const uint32_t slot = place(node);
    if (!node.is(Op::ForAll) && node.sort() != Sort::Array) closed_.push_back({node, slot});
    return true;
  };
  for (const Expr root : roots) {
    post_order(root, is_done, [&](Expr node) {
      Step step{node, place(node)};
      for (const Expr operand : node.operands()) step.operands.push_back(slots.at(operand));
      steps_.push_back(std::move(step));
    });
    roots_.push_back(slots.at(root));
  }
  values_.resize(slots.size());
}

std::vector<Expr> OpenTerms::closed_parts() const {
  std::vector<Expr> parts(closed_.size());
  std::ranges::transform(closed_, parts.begin(), &Step::node);
  return parts;
}

void OpenTerms::set_state(const std::function<Integer(Expr)>& value_of) {
  for (const Step& part : closed_) values_[part.slot] = value_of(part.node);
}

void OpenTerms::evaluate(std::span<const Integer> arguments, const CellReader& cells) {
  std::ranges::copy(arguments, values_.begin());
  for (const Step& step : steps_) values_[step.slot] = compute(step, cells);
}

OpenTerms::Value OpenTerms::compute(const Step& step, const CellReader& cells) {
  const auto operand = [&](size_t index) -> const Value& { return values_[step.operands[index]]; };
  const Expr node = step.node;
  if (node.is(Op::Select)) {
    const Value& index = operand(1);
    return index ? cells(node[0], *index) : std::nullopt;
  }
  if (node.is(Op::Ite)) {
    const Value& condition = operand(0);
    return condition ? operand(condition->is_zero() ? 2 : 1) : std::nullopt;
  }
  const bool is_connective = node.is(Op::And) || node.is(Op::Or);
  operands_.clear();
  for (const uint32_t slot : step.operands) {
    const Value& value = values_[slot];
    if (!value) continue;
    if (is_connective && value->is_zero() == node.is(Op::And)) return value;
    operands_.push_back(*value);
  }
  if (operands_.size() < step.operands.size() || node.op() >= Op::Select) return std::nullopt;
  return ir::apply(*node.node(), operands_);
}

}  // namespace predicant::ir

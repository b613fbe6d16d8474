#include "engines/slam/sampler.h"

#include <algorithm>

#include "ir/walk.h"

namespace predicant::engines::slam {

Sampler::Sampler(std::span<const ir::Expr> formulas) : dice_(formulas.size()) {
  constexpr size_t most_nodes = 300;
  const std::vector<ir::Expr> nodes = ir::nodes_of(formulas);
  is_usable_ = nodes.size() <= most_nodes;
  for (const ir::Expr node : nodes) {
    is_usable_ = is_usable_ && node.op() < ir::Op::AnyCell;
    if (node.is(ir::Op::Variable) && node.sort() != ir::Sort::Array) variables_.push_back(node);
    if (!ir::is_comparison(node)) continue;
    for (const ir::Integer& number : {node.value(), node.value() + 1}) {
      if (is_usable_ && std::ranges::count(numbers_, number) == 0) numbers_.push_back(number);
    }
  }
}

ir::Valuation Sampler::next() {
  // With few numbers to a state, its variables are often equal.
  std::vector<size_t> few(2 + dice_() % 4);
  for (size_t& index : few) index = dice_() % numbers_.size();
  ir::Valuation state;
  for (const ir::Expr variable : variables_) {
    const ir::Integer& value = numbers_[few[dice_() % few.size()]];
    if (ir::Bounds{value, value}.within(variable.bounds())) state.set(variable, value);
  }
  return state;
}

}  // namespace predicant::engines::slam

#include "smt/boxes/box_search.h"

#include <algorithm>
#include <unordered_map>

#include "ir/walk.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Op;

/// Beyond these, there are too many boxes to visit.
constexpr size_t most_cuts = 256;
constexpr int most_halved_inputs = 6;

bool is_false(const Range& range) {
  return range.bounds.high.is_zero();
}

}  // namespace

BoxSearch::BoxSearch(std::span<const Expr> formulas) : needed_(formulas.size()) {
  std::unordered_map<Expr, Index> indices;
  const auto add_step = [&](Expr node) {
    const bool is_input = node.is(Op::Variable) || (node.is(Op::Select) && node[1].is_constant());
    if (is_input) inputs_.push_back(steps_.size());
    if (!node.bounds().finite || node.op() > Op::Select) stuck_ = true;
    indices.emplace(node, steps_.size());
    steps_.push_back({node, static_cast<Index>(operands_.size()), is_input, 0, {node.bounds()}});
    if (node.is(Op::Select)) return;
    for (const Expr operand : node.operands()) operands_.push_back(indices.at(operand));
  };
  for (const Expr formula : formulas) {
    ir::post_order(
        formula, [&](Expr node) { return node.sort() == ir::Sort::Array || indices.contains(node); },
        add_step);
    roots_.push_back(indices.at(formula));
  }
}

Answer BoxSearch::run(Deadline deadline) {
  while (!stuck_ && !deadline.passed()) {
    Advice advice;
    bool all_true = true;
    size_t index = 0;
    for (; index < roots_.size(); ++index) {
      const Step& root = evaluate(roots_[index]);
      if (is_false(root.range)) break;
      if (root.range.is_point()) continue;
      all_true = false;
      if (root.advice.cost < advice.cost) advice = root.advice;
    }
    if (index < roots_.size()) {
      needed_[index] = true;
      if (!next_box()) return Answer::Unsat;
    } else if (all_true) {
      return Answer::Sat;
    } else {
      cut(advice);
    }
  }
  return Answer::Unknown;
}

ir::Valuation BoxSearch::model() const {
  ir::Valuation valuation;
  for (const Index input : inputs_) {
    const Step& step = steps_[input];
    const Integer value = std::clamp<Integer>(0, step.range.bounds.low, step.range.bounds.high);
    if (step.node.is(Op::Select)) {
      valuation.set_cell(step.node[0], step.node[1].value(), value);
    } else {
      valuation.set(step.node, value);
    }
  }
  return valuation;
}

/// A read at an unknown index is any value of its type, whatever the index.
std::span<const BoxSearch::Index> BoxSearch::operands_of(const Step& step) const {
  return std::span(operands_).subspan(step.first_operand,
                                      step.node.is(Op::Select) ? 0 : step.node.operands().size());
}

/// A single value also holds in each part of the box in which it was found.
bool BoxSearch::is_current(const Step& step) const {
  if (step.box == boxes_.back()) return true;
  return !step.is_input && step.depth < boxes_.size() && boxes_[step.depth] == step.box &&
         step.range.is_point();
}

const BoxSearch::Step& BoxSearch::evaluate(Index root) {
  if (!is_current(steps_[root])) pending_.push_back(root);
  while (!pending_.empty()) {
    if (const Index operand = missing_operand(steps_[pending_.back()]); operand != nowhere) {
      pending_.push_back(operand);
    } else {
      compute(pending_.back());
      pending_.pop_back();
    }
  }
  return steps_[root];
}

/// Skips the operands that cannot matter, so that a box costs only the paths that it takes.
BoxSearch::Index BoxSearch::missing_operand(const Step& step) const {
  const std::span<const Index> operands = operands_of(step);
  for (const Index index : operands) {
    const Step& operand = steps_[index];
    if (!is_current(operand)) return index;
    if (!operand.range.is_point()) continue;
    if (step.node.is(is_false(operand.range) ? Op::And : Op::Or)) break;
    if (step.node.is(Op::Ite) && index == operands[0]) {
      const Index taken = operands[is_false(operand.range) ? 2 : 1];
      return is_current(steps_[taken]) ? nowhere : taken;
    }
  }
  return nowhere;
}

/// The operands that were skipped have stale ranges, on which the result does not depend.
void BoxSearch::compute(Index index) {
  Step& step = steps_[index];
  ranges_.clear();
  for (const Index operand : operands_of(step)) ranges_.push_back(&steps_[operand].range);
  if (!ranges_.empty()) step.range = apply_to_ranges(step.node, ranges_);
  if (!step.range.is_point()) step.advice = advise(index);
  step.depth = boxes_.size() - 1;
  step.box = boxes_.back();
}

/// A cut at a constant comes first, since it settles a comparison for good. Halvings go round the inputs.
BoxSearch::Advice BoxSearch::advise(Index index) const {
  const Step& step = steps_[index];
  if (step.is_input) return {.input = index, .cost = 1 + step.halvings};
  const std::span<const Index> operands = operands_of(step);
  if (step.node.is(Op::Ite) && steps_[operands[0]].range.is_point()) {
    return steps_[operands[is_false(steps_[operands[0]].range) ? 2 : 1]].advice;
  }
  const bool on_floats = step.node.is(Op::FloatLess) || step.node.is(Op::FloatEqual);
  const bool compares_with_constant =
      on_floats ? step.node[0].is_constant() || step.node[1].is_constant() : ir::is_comparison(step.node);
  Advice best;
  for (const Index operand : operands) {
    const Step& part = steps_[operand];
    if (part.range.is_point()) continue;
    if (compares_with_constant && part.is_input) return {operand, index, 0};
    if (part.advice.cost < best.cost) best = part.advice;
    // Each alternative must be refuted, so they are taken one by one.
    if (step.node.is(Op::Or) && best.input != nowhere) break;
  }
  return best;
}

void BoxSearch::cut(const Advice& advice) {
  const auto is_halved = [&](Index input) { return steps_[input].halvings > 0; };
  stuck_ = advice.input == nowhere || cuts_.size() >= most_cuts ||
           (advice.cost == 1 && std::ranges::count_if(inputs_, is_halved) >= most_halved_inputs);
  if (stuck_) return;
  const ir::Bounds& whole = steps_[advice.input].range.bounds;
  Cut next{advice.input, whole, (whole.low + whole.high) >> 1, true};
  if (advice.comparison != nowhere) {
    const Expr comparison = steps_[advice.comparison].node;
    const Integer& constant = comparison.operands().size() == 1
                                  ? comparison.value()
                                  : comparison[comparison[0].is_constant() ? 0 : 1].value();
    next.is_halving = constant < whole.low || constant > whole.high;
    if (!next.is_halving) next.last_of_lower = std::min(constant, whole.high - 1);
  }
  steps_[next.input].halvings += next.is_halving ? 1 : 0;
  boxes_.emplace_back();
  enter(cuts_.emplace_back(next));
}

/// The part nearer to zero comes first: small values make readable counterexamples.
void BoxSearch::enter(const Cut& cut) {
  const bool lower = (cut.last_of_lower >= 0) != cut.in_second_part;
  steps_[cut.input].range.bounds = lower ? ir::Bounds{cut.whole.low, cut.last_of_lower}
                                         : ir::Bounds{cut.last_of_lower + 1, cut.whole.high};
  boxes_.back() = ++box_count_;
}

bool BoxSearch::next_box() {
  for (; !cuts_.empty() && cuts_.back().in_second_part; cuts_.pop_back(), boxes_.pop_back()) {
    Step& input = steps_[cuts_.back().input];
    input.range.bounds = cuts_.back().whole;
    input.halvings -= cuts_.back().is_halving ? 1 : 0;
  }
  if (cuts_.empty()) return false;
  cuts_.back().in_second_part = true;
  enter(cuts_.back());
  return true;
}

}  // namespace predicant::smt

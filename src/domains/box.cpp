#include "domains/box.h"

#include <algorithm>

#include "ir/bounds.h"
#include "ir/build.h"
#include "ir/evaluate.h"
#include "ir/walk.h"

namespace predicant::domains {
namespace {

using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Op;

/// An interval keeps its shape unless the end of the type falls inside it.
Bounds wrapped(const Bounds& bounds, ir::Type type) {
  if (!bounds.finite) return Bounds::of(type);
  const Integer low = bounds.low.wrapped(type.bits, type.is_signed);
  const Integer high = low + (bounds.high - bounds.low);
  return high <= type.max() ? Bounds{low, high} : Bounds::of(type);
}

Bounds truth(bool may_fail, bool may_hold) {
  return {may_fail ? 0 : 1, may_hold ? 1 : 0};
}

Bounds compare(Expr atom, const Bounds& term) {
  if (!term.finite) return {0, 1};
  const Integer& constant = atom.value();
  if (atom.is(Op::LessEqual)) return truth(term.high > constant, term.low <= constant);
  const bool may_hold = term.low <= constant && constant <= term.high;
  return truth(!may_hold || !is_single(term), may_hold);
}

/// What simplify() made of a node. All evaluators share one table, which costs far less than a hash map each.
/// One that finds another's entry just does the work again.
struct Simplified {
  uint64_t evaluator = 0;
  Expr result;
};
std::vector<Simplified> simplified_by_id;
uint64_t evaluator_count = 0;

}  // namespace

Bounds intersection(const Bounds& a, const Bounds& b) {
  if (!a.finite || !b.finite) return a.finite ? a : b;
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

Bounds apply_to_intervals(Expr node, std::span<const Bounds* const> operands) {
  if (std::ranges::all_of(operands, [](const Bounds* operand) { return is_single(*operand); })) {
    std::vector<Integer> values;
    for (const Bounds* operand : operands) values.push_back(operand->low);
    const Integer value = ir::apply(*node.node(), values);
    return {value, value};
  }
  const Bounds& first = *operands.front();
  if (is_comparison(node)) return compare(node, first);
  if (node.is(Op::Wrap)) return wrapped(first, node.type());
  if (node.is(Op::Ite) && is_single(first)) return *operands[first.low.is_zero() ? 2 : 1];
  return ir::apply_to_bounds(*node.node(), operands);
}

Expr lies_in(Expr term, const Bounds& bounds) {
  if (is_single(bounds)) return ir::equal(term, ir::number(bounds.low));
  return ir::less_equal(ir::number(bounds.low), term) && ir::less_equal(term, ir::number(bounds.high));
}

const Box::Entry* Box::find(Expr term) const {
  const auto found = std::ranges::lower_bound(entries_, term, {}, &Entry::term);
  return found != entries_.end() && found->term == term ? &*found : nullptr;
}

Bounds Box::get(Expr term) const {
  const Entry* entry = find(term);
  return entry != nullptr ? entry->bounds() : term.bounds();
}

Expr Box::value(Expr term) const {
  const Entry* entry = find(term);
  return entry != nullptr && entry->low == entry->high ? entry->low : Expr();
}

void Box::set(Expr term, const Bounds& bounds) {
  auto place = std::ranges::lower_bound(entries_, term, {}, &Entry::term);
  if (place != entries_.end() && place->term == term) place = entries_.erase(place);
  if (!bounds.finite || term.bounds().within(bounds)) return;
  const Bounds kept = intersection(bounds, term.bounds());
  const Expr low = ir::number(kept.low);
  entries_.insert(place, {term, low, is_single(kept) ? low : ir::number(kept.high)});
}

bool Box::restrict(Expr term, const Bounds& bounds) {
  const Bounds rest = intersection(get(term), bounds);
  if (!is_empty(rest)) set(term, rest);
  return !is_empty(rest);
}

bool Box::covers(const Box& other) const {
  auto theirs = other.entries_.begin();
  for (const Entry& mine : entries_) {
    while (theirs != other.entries_.end() && theirs->term < mine.term) ++theirs;
    if (theirs == other.entries_.end() || theirs->term != mine.term) return false;
    if (*theirs == mine) continue;
    if (mine.low == mine.high || !theirs->bounds().within(mine.bounds())) return false;
  }
  return true;
}

Box Box::hull(const Box& other) const {
  Box result;
  for (const Entry& mine : entries_) {
    if (const Entry* theirs = other.find(mine.term)) {
      result.set(mine.term, {std::min(mine.low.value(), theirs->low.value()),
                             std::max(mine.high.value(), theirs->high.value())});
    }
  }
  return result;
}

Expr Box::formula() const {
  std::vector<Expr> facts;
  for (const Entry& entry : entries_) facts.push_back(lies_in(entry.term, entry.bounds()));
  return ir::all_of(std::move(facts));
}

size_t Box::hash() const {
  size_t hash = 1;
  for (const Entry& entry : entries_) {
    for (const Expr part : {entry.term, entry.low, entry.high}) hash = hash * 1000003 + part.id();
  }
  return hash;
}

BoxEvaluator::BoxEvaluator(const Box& box) : box_(box), serial_(++evaluator_count) {}

const Bounds& BoxEvaluator::bounds(Expr term) {
  ir::post_order(
      term, [&](Expr node) { return bounds_.contains(node); },
      [&](Expr node) {
        Bounds result = intersection(compute_bounds(node), node.bounds());
        if (const Box::Entry* entry = box_.find(node)) result = intersection(result, entry->bounds());
        // A box that contradicts itself has no states, so any interval will do.
        bounds_.emplace(node, is_empty(result) ? node.bounds() : result);
      });
  return bounds_.at(term);
}

Bounds BoxEvaluator::compute_bounds(Expr node) {
  if (node.operands().empty() || node.op() >= Op::Select || node.sort() == ir::Sort::Array)
    return node.bounds();
  std::vector<const Bounds*> operands;
  for (const Expr operand : node.operands()) operands.push_back(&bounds_.at(operand));
  return apply_to_intervals(node, operands);
}

Expr BoxEvaluator::decide(Expr expr) {
  const bool is_negated = expr.is(Op::Not);
  const Expr atom = is_negated ? expr[0] : expr;
  if (!is_comparison(atom)) return expr;
  const Bounds verdict = compare(atom, bounds(atom[0]));
  return is_single(verdict) ? ir::boolean(verdict.low.is_zero() == is_negated) : expr;
}

Expr BoxEvaluator::simplify(Expr root) {
  struct Frame {
    Expr node;
    size_t first;  ///< Of its operands in `results`.
  };
  if (box_.entries().empty()) return root;
  if (simplified_by_id.size() <= root.id()) simplified_by_id.resize(root.id() + 1);
  std::vector<Frame> frames;
  std::vector<Expr> results;
  const auto enter = [&](Expr node) {
    Simplified& known = simplified_by_id[node.id()];
    if (known.evaluator != serial_) {
      if (!node.operands().empty()) return frames.push_back({node, results.size()});
      const Expr value = node.is_constant() ? node : box_.value(node);
      known = {serial_, value.empty() ? node : value};
    }
    results.push_back(known.result);
  };
  enter(root);
  while (!frames.empty()) {
    const auto [node, first] = frames.back();
    const std::span<const Expr> done = std::span(results).subspan(first);
    const bool is_decided = node.is(Op::Ite) && !done.empty() && done[0].is_constant();
    Expr result;
    if (is_decided && done.size() == 1) {
      enter(node[done[0].is_true() ? 1 : 2]);
    } else if (is_decided || (!done.empty() && ((node.is(Op::And) && done.back().is_false()) ||
                                                (node.is(Op::Or) && done.back().is_true())))) {
      result = done.back();
    } else if (done.size() < node.operands().size()) {
      enter(node[done.size()]);
    } else if (is_comparison(node) && done[0].is_constant()) {
      result =
          ir::boolean(node.is(Op::Equal) ? done[0].value() == node.value() : done[0].value() <= node.value());
    } else {
      result = ir::rebuild(node, done);
      if (is_comparison(node)) result = decide(result);
    }
    if (result.empty()) continue;
    simplified_by_id[node.id()] = {serial_, result};
    results.resize(first);
    results.push_back(result);
    frames.pop_back();
  }
  return results.back();
}

}  // namespace predicant::domains

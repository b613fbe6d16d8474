#include "domains/value/value_analysis.h"

#include "analysis/counters.h"
#include "domains/value/determined.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::domains {
namespace {

using ir::Expr;

struct ValueState final : State {
  Box box;
  size_t partition = 0, family = 0;
  unsigned merges = 0;
};

const ValueState& cast(const State& state) {
  return static_cast<const ValueState&>(state);
}

}  // namespace

ValueAnalysis::ValueAnalysis(encode::BlockGraph& graph)
    : graph_(graph), landmarks_(graph), counters_(analysis::find_counters(graph.program())) {}

const Box& ValueAnalysis::box_of(const State& state) {
  return cast(state).box;
}

StatePtr ValueAnalysis::make_state(Box box, unsigned merges) {
  auto state = std::make_shared<ValueState>();
  state->partition = outline_of(box, Tracking::Ranges).hash();
  state->family = outline_of(box, Tracking::Values).hash();
  state->box = std::move(box);
  state->merges = merges;
  return state;
}

StatePtr ValueAnalysis::initial() {
  return make_state({});
}

std::vector<StatePtr> ValueAnalysis::transfer(const StatePtr& state, const encode::Transition& step,
                                              Expr assumption) {
  const Box& before = box_of(*state);
  const Residue general = specialise(step, before);
  BoxEvaluator evaluator(before);
  Residue residue{evaluator.simplify(general.guard && assumption)};
  if (residue.guard.is_false()) return {};

  const std::vector<Expr>& targets = general.targets;
  std::vector<Expr> values;
  std::vector<Expr> computed{residue.guard};
  for (const Expr value : general.values) {
    values.push_back(evaluator.simplify(value));
    if (!values.back().operands().empty()) computed.push_back(values.back());
  }
  std::unordered_set<Expr> involved;
  Box inputs;
  for (const Expr node : ir::nodes_of(computed)) {
    if (node.is(ir::Op::Variable) && involved.insert(node).second) inputs.set(node, before.get(node));
  }
  Box settled;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (values[i].operands().empty() && !involved.contains(values[i])) {
      if (!settled.restrict(targets[i], before.get(values[i]))) return {};
    } else {
      residue.targets.push_back(targets[i]);
      residue.values.push_back(values[i]);
    }
  }

  std::vector<StatePtr> successors;
  for (const Box& outcome : outcomes(residue, inputs)) {
    Box after = settled;
    for (const Box::Entry& entry : outcome.entries()) after.set(entry.term, entry.bounds());
    for (const Box::Entry& entry : std::vector(after.entries())) {
      if (entry.low == entry.high || tracking(entry.term) == Tracking::Ranges) continue;
      after.set(entry.term, landmarks_.cells_around(entry.term, entry.bounds()));
    }
    successors.push_back(make_state(std::move(after)));
  }
  return successors;
}

/// Most of a large block is decided by the cells alone, and need not be gone through for each state.
Residue ValueAnalysis::specialise(const encode::Transition& step, const Box& box) {
  const Box outline = outline_of(box, Tracking::Values);
  const std::pair key(&step, outline.hash());
  const auto found = specialised_.find(key);
  if (found != specialised_.end() && found->second.first == outline) return found->second.second;
  BoxEvaluator evaluator(outline);
  Residue residue{evaluator.simplify(step.guard)};
  if (!residue.guard.is_false()) residue.targets = tracked_at(step.target);
  for (const Expr target : residue.targets)
    residue.values.push_back(evaluator.simplify(step.values.get(target)));
  if (outline != box) specialised_[key] = {outline, residue};
  return residue;
}

const std::vector<Box>& ValueAnalysis::outcomes(const Residue& residue, const Box& inputs) {
  std::vector<Expr> key = residue.roots();
  key.insert(key.end(), residue.targets.begin(), residue.targets.end());
  key.push_back(inputs.formula());
  const auto [found, is_new] = outcomes_.try_emplace(std::move(key));
  if (is_new) found->second = outcomes_of(residue, inputs, landmarks_);
  return found->second;
}

Box ValueAnalysis::outline_of(Box box, Tracking up_to) {
  for (const Box::Entry& entry : std::vector(box.entries())) {
    if (!is_counter(entry.term) || tracking(entry.term) > up_to) continue;
    box.set(entry.term, landmarks_.cells_around(entry.term, entry.bounds()));
  }
  return box;
}

StatePtr ValueAnalysis::merge(const StatePtr& state, const StatePtr& reached, encode::PointId /*point*/) {
  constexpr unsigned most_merges = 24;
  if (partition(*state) != partition(*reached)) return nullptr;
  const Box& old = box_of(*reached);
  const Box outline = outline_of(old, Tracking::Ranges);
  if (outline != outline_of(box_of(*state), Tracking::Ranges)) return nullptr;
  Box merged = old.hull(box_of(*state));
  if (cast(*reached).merges >= most_merges) {
    for (const Box::Entry& entry : std::vector(merged.entries())) {
      const ir::Bounds was = old.get(entry.term);
      const ir::Bounds cells = outline.get(entry.term);
      merged.set(entry.term, {entry.low.value() < was.low ? cells.low : was.low,
                              entry.high.value() > was.high ? cells.high : was.high});
    }
  }
  return make_state(std::move(merged), cast(*reached).merges + 1);
}

size_t ValueAnalysis::partition(const State& state) {
  return cast(state).partition;
}

size_t ValueAnalysis::family(const State& state) {
  return cast(state).family;
}

bool ValueAnalysis::covers(const State& larger, const State& smaller) {
  return box_of(larger).covers(box_of(smaller));
}

bool ValueAnalysis::refine(encode::PointId /*point*/, Expr fact) {
  bool grew = false;
  for (const Expr variable : ir::variables_of(fact)) {
    if (variable.sort() == ir::Sort::Int && !is_counter(variable)) grew = track_closer(variable) || grew;
  }
  return grew;
}

ValueAnalysis::Tracking ValueAnalysis::tracking(Expr variable) const {
  const auto found = tracking_.find(variable);
  return found != tracking_.end() ? found->second : Tracking::None;
}

bool ValueAnalysis::track_closer(Expr variable) {
  Tracking& level = tracking_[variable];
  if (level == Tracking::Values) return false;
  level = level == Tracking::None && is_counter(variable) ? Tracking::Ranges : Tracking::Values;
  tracked_.clear();
  specialised_.clear();
  return true;
}

bool ValueAnalysis::track_determined(Tracking counters) {
  bool grew = false;
  for (const Expr variable : determined_variables(graph_)) {
    while (tracking(variable) < (is_counter(variable) ? counters : Tracking::Values))
      grew = track_closer(variable);
  }
  return grew;
}

const std::vector<Expr>& ValueAnalysis::tracked_at(encode::PointId point) {
  const auto [found, is_new] = tracked_.try_emplace(point);
  if (is_new) {
    found->second = live_scalars(graph_, point);
    std::erase_if(found->second, [&](Expr variable) { return tracking(variable) == Tracking::None; });
  }
  return found->second;
}

}  // namespace predicant::domains

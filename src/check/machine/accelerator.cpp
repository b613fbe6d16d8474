#include "check/machine/accelerator.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::check {
namespace {

using ir::Expr;

constexpr uint64_t longest_round = 512;
constexpr uint64_t longest_pause = 1 << 18;
/// Fewer rounds are quicker to run. More would overflow the count of steps.
constexpr unsigned fewest_bits = 10;
constexpr unsigned most_bits = 40;

}  // namespace

void Accelerator::restart() {
  round_.reset();
  pause_ = watch_from_ = first_pause;
}

void Accelerator::pause(uint64_t steps) {
  round_.reset();
  pause_ = std::min(steps, longest_pause);
  watch_from_ = machine_.steps() + pause_;
}

uint64_t Accelerator::watch() {
  if (machine_.status() != Machine::Status::Running) return 0;
  if (!blocks_) blocks_.emplace(program_, encode::Granularity::Loops);
  const ir::Site site = machine_.site();
  if (machine_.steps() > watch_from_ + 2 * longest_round) {
    pause(2 * pause_);
    return 0;
  }
  if (round_) round_->sites.insert(machine_.last_step().site);
  if (!blocks_->loops(site.function).is_head(site.location)) return 0;
  if (!round_ || round_->head != site) {
    round_ = Round{site, machine_.steps()};
    return 0;
  }
  const uint64_t length = machine_.steps() - round_->began;
  const unsigned bits = skip_rounds();
  pause(bits != 0 ? length : 2 * pause_);
  return bits != 0 ? length << bits : 0;
}

/// Of the variables in scope at the head that the round used. Nothing if it used an array or made a choice.
std::optional<Accelerator::Values> Accelerator::current_values() {
  std::vector<Expr> used;
  for (const ir::Site site : round_->sites) {
    const ir::Statement& statement = program_.at(site).edges[0].statement;
    if (std::holds_alternative<ir::Havoc>(statement)) return std::nullopt;
    std::ranges::copy(ir::operands_of(statement), std::back_inserter(used));
    std::ranges::copy(ir::targets_of(statement), std::back_inserter(used));
  }
  const std::vector<Expr> nodes = ir::nodes_of(used);
  if (std::ranges::count(nodes, ir::Sort::Array, &Expr::sort) != 0) return std::nullopt;
  Values values;
  for (const Expr node : nodes) {
    if (!node.is(ir::Op::Variable)) continue;
    if (node.sort() != ir::Sort::Int) return std::nullopt;
    const ir::FunctionId owner = node.variable().owner;
    if (owner == ir::no_function || owner == round_->head.function) values[node] = machine_.value(node);
  }
  return values;
}

unsigned Accelerator::skip_rounds() {
  std::optional<Values> values = current_values();
  if (!values) return 0;
  encode::Store now;
  for (const auto& [variable, value] : *values) now.set(variable, ir::number(value));
  const std::optional<encode::Store> next = after_round(now);
  if (!next) return 0;
  Values strides;
  for (const auto& [variable, value] : *values) {
    if (!next->get(variable).is_constant()) return 0;
    strides[variable] = next->get(variable).value() - value;
  }
  const bool stands_still = std::ranges::all_of(strides, [](const auto& entry) { return entry.second == 0; });
  if (stands_still || !progresses(*values, strides, fewest_bits)) return 0;
  unsigned bits = fewest_bits;
  for (unsigned more = 16; more > 0; more /= 2) {
    if (bits + more <= most_bits && progresses(*values, strides, bits + more)) bits += more;
  }
  for (auto& [variable, value] : *values) value += strides[variable] * ir::Integer::power_of_two(bits);
  return machine_.leap(*values) ? bits : 0;
}

std::optional<encode::Store> Accelerator::after_round(const encode::Store& before) {
  const encode::PointId head = blocks_->id_of({encode::Point::Kind::Inside, {}, round_->head});
  std::vector<encode::Transition> steps = blocks_->leaving(head, before);
  if (steps.size() != 1) return std::nullopt;
  const encode::Transition& step = steps.front();
  if (step.target != head || !step.guard.is_true() || !step.choices->empty() || step.callee)
    return std::nullopt;
  return step.values;
}

bool Accelerator::progresses(const Values& start, const Values& strides, unsigned bits) {
  Expr& rounds = counters_[bits];
  if (rounds.empty()) rounds = ir::make_symbol("rounds", ir::Type::integer(bits, false));
  encode::Store before, expected;
  for (const auto& [variable, value] : start) {
    const Expr stride = ir::number(strides.at(variable));
    before.set(variable, ir::number(value) + rounds * stride);
    expected.set(variable, before.get(variable) + stride);
  }
  const std::optional<encode::Store> after = after_round(before);
  bool agrees = after.has_value();
  if (agrees) expected.for_each_difference(*after, [&](Expr, Expr, Expr) { agrees = false; });
  return agrees;
}

}  // namespace predicant::check

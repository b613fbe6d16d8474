#include "check/machine/input_log.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace predicant::check {
namespace {

/// From here on, values that no harness could supply anyway get one record for each origin.
constexpr size_t detailed_records = size_t{1} << 18;

bool can_be_supplied(ir::Choice choice) {
  return choice != ir::Choice::Uninitialised && choice != ir::Choice::Ghost &&
         choice != ir::Choice::Approximation;
}

}  // namespace

Origin InputLog::open(Origin origin) {
  if (origin.choice == ir::Choice::Approximation) {
    approximations_.push_back(origin);
    origin.approximation = approximations();
  }
  if (const std::optional<ir::Integer> offset = std::exchange(next_offset_, std::nullopt)) {
    origin.offset = *offset;
    origin.inputs_before_block = static_cast<uint32_t>(records_.size());
  }
  return origin;
}

Value InputLog::admit(const Origin& origin, const ir::Integer& number) {
  if (number.wrapped(origin.type.bits, origin.type.is_signed) != number) {
    throw InvalidRun("the value " + number.to_string() + " for " + *origin.name + " is outside its type");
  }
  if (records_.size() < detailed_records || can_be_supplied(origin.choice)) {
    return {number, {record(origin, number), origin.approximation}};
  }
  uint32_t& node = shared_nodes_[origin.name];
  if (node == 0) node = record(origin, number);
  return {number, {node, origin.approximation}};
}

uint32_t InputLog::record(const Origin& origin, const ir::Integer& number) {
  return records_.emplace_back(Record{number, origin, dependence_.add_input()}).node;
}

const Value& InputLog::read(ArbitraryCells& cells, const ir::Integer& index) {
  const auto found = cells.seen.lower_bound(index);
  if (found != cells.seen.end() && found->first == index) return found->second;
  ++cells_seen_;
  Origin origin = cells.origin;
  origin.is_cell = true;
  origin.offset += index;
  return cells.seen.emplace_hint(found, index, admit(origin, cells.source(index)))->second;
}

std::vector<Trace::Input> InputLog::inputs() const {
  std::vector<Trace::Input> inputs;
  inputs.reserve(records_.size());
  std::vector<uint32_t> order(records_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t index) {
    const std::optional<uint32_t>& before = records_[index].origin.inputs_before_block;
    return std::tuple(before.value_or(index), !before.has_value(), index);
  });
  for (const uint32_t index : order) {
    const auto& [number, origin, node] = records_[index];
    std::string name = *origin.name;
    if (origin.inputs_before_block) name.insert(name.size() - 1, origin.offset.to_string());
    if (origin.choice == ir::Choice::Argument && origin.is_cell) name += "@" + origin.offset.to_string();
    inputs.push_back(
        {origin.choice, std::move(name), *origin.position, origin.type, number, dependence_.matters(node)});
  }
  return inputs;
}

size_t InputLog::bytes() const {
  return records_.size() * (sizeof(Record) + sizeof(Trace::Input)) + approximations_.size() * sizeof(Origin) +
         cells_seen_ * 2 * sizeof(Value);
}

}  // namespace predicant::check

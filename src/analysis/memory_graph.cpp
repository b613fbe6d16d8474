#include "analysis/memory_graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace predicant::analysis {

Cell MemoryGraph::add_node() {
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.emplace_back();
  links_.push_back({.parent = id});
  return {id, 0};
}

SlotId MemoryGraph::add_slot(const Slot& slot) {
  const auto id = static_cast<SlotId>(slots_.size());
  slots_.push_back(slot);
  slot_parents_.push_back(id);
  return id;
}

Cell MemoryGraph::resolve(Cell cell) const {
  while (links_[cell.node].parent != cell.node)
    cell = {links_[cell.node].parent, cell.offset + links_[cell.node].shift};
  if (const int64_t stride = nodes_[cell.node].stride; stride != 0) cell.offset = modulo(cell.offset, stride);
  return cell;
}

SlotId MemoryGraph::resolve(SlotId slot) const {
  while (slot_parents_[slot] != slot) slot = slot_parents_[slot] = slot_parents_[slot_parents_[slot]];
  return slot;
}

Cell MemoryGraph::target(SlotId id) {
  if (!slot(id).target) slot(id).target = add_node();
  return resolve(*slot(id).target);
}

void MemoryGraph::point_to(SlotId id, Cell cell) {
  if (slot(id).target) return unify(*slot(id).target, cell);
  slot(id).target = cell;
}

void MemoryGraph::unify(Cell a, Cell b) {
  pending_.emplace_back(a, b);
  settle();
}

void MemoryGraph::fold(Cell cell, int64_t stride) {
  refold(resolve(cell).node, stride);
  settle();
}

SlotId MemoryGraph::access(Cell start, int64_t length, int64_t size, ir::Type type) {
  const SlotId id =
      add_slot({.holds_pointer = type.is_pointer(), .granule = size, .type = type, .size = size});
  start = resolve(start);
  insert(start.node, {start.offset, start.offset + length, start.offset, id});
  settle();
  return id;
}

void MemoryGraph::settle() {
  while (!pending_.empty()) {
    const auto [a, b] = pending_.back();
    pending_.pop_back();
    merge_nodes(resolve(a), resolve(b));
  }
}

void MemoryGraph::merge_nodes(Cell a, Cell b) {
  if (a.node == b.node) return refold(a.node, a.offset - b.offset);
  if (links_[a.node].size < links_[b.node].size) std::swap(a, b);
  const int64_t shift = a.offset - b.offset;
  links_[a.node].size += links_[b.node].size;
  links_[b.node].parent = a.node;
  links_[b.node].shift = shift;

  const MemoryNode from = std::exchange(nodes_[b.node], {});
  MemoryNode& into = nodes_[a.node];
  into.flags |= from.flags;
  into.functions.insert(into.functions.end(), from.functions.begin(), from.functions.end());
  if (into.accessor == ir::no_function) into.accessor = from.accessor;
  if (from.accessor != ir::no_function && from.accessor != into.accessor)
    into.flags |= MemoryNode::SharedAccess;
  refold(a.node, from.stride);
  for (const auto& [start, field] : from.fields)
    insert(a.node, {start + shift, field.end + shift, field.anchor + shift, field.slot});
}

void MemoryGraph::refold(NodeId id, int64_t stride) {
  stride = std::gcd(stride, nodes_[id].stride);
  if (stride == nodes_[id].stride) return;
  nodes_[id].stride = stride;
  for (const auto& [start, field] : std::exchange(nodes_[id].fields, {})) insert(id, field);
}

void MemoryGraph::insert(NodeId id, Field field) {
  MemoryNode& node = nodes_[id];
  if (node.stride != 0) {
    slot(field.slot).granule = std::gcd(slot(field.slot).granule, node.stride);
    const int64_t length = std::min(field.end - field.start, node.stride);
    field.start = modulo(field.start, node.stride);
    field.end = field.start + length;
    if (field.end > node.stride) {
      insert_disjoint(node, {0, field.end - node.stride, field.anchor, field.slot});
      field.end = node.stride;
    }
  }
  insert_disjoint(node, field);
}

void MemoryGraph::insert_disjoint(MemoryNode& node, Field field) {
  auto next = node.fields.upper_bound(field.start);
  if (next != node.fields.begin() && std::prev(next)->second.end > field.start) --next;
  while (next != node.fields.end() && next->first < field.end) {
    const Field& old = next->second;
    merge_slots(old.slot, field.slot, old.anchor - field.anchor);
    field = {std::min(old.start, field.start), std::max(old.end, field.end), old.anchor, old.slot};
    next = node.fields.erase(next);
  }
  node.fields.emplace_hint(next, field.start, field);
}

void MemoryGraph::merge_slots(SlotId into_id, SlotId from_id, int64_t distance) {
  into_id = resolve(into_id);
  from_id = resolve(from_id);
  Slot& into = slots_[into_id];
  const Slot& from = slots_[from_id];
  into.granule = std::gcd(std::gcd(into.granule, from.granule), distance);
  if (into_id == from_id) return;
  slot_parents_[from_id] = into_id;
  into.holds_pointer |= from.holds_pointer;
  into.mixed |= from.mixed || into.type != from.type;
  into.read |= from.read;
  if (into.target && from.target) pending_.emplace_back(*into.target, *from.target);
  if (!into.target) into.target = from.target;
}

std::vector<Field> MemoryGraph::fields_in(Cell start, int64_t size) const {
  start = resolve(start);
  const MemoryNode& node = nodes_[start.node];
  auto first = node.fields.begin();
  auto last = node.fields.end();
  if (node.stride == 0 || start.offset + size <= node.stride) {
    first = node.fields.upper_bound(start.offset);
    if (first != node.fields.begin() && std::prev(first)->second.end > start.offset) --first;
    last = node.fields.lower_bound(start.offset + size);
  }
  std::vector<Field> fields;
  // A granule that wraps around the stride belongs to the last field, and may reach into the range.
  if (node.stride != 0 && last != node.fields.end() && node.fields.rbegin()->second.end == node.stride)
    fields.push_back(node.fields.rbegin()->second);
  for (; size > 0 && first != last; ++first) fields.push_back(first->second);
  return fields;
}

bool MemoryGraph::find_granules(const Field& field, Cell start, int64_t size, size_t limit,
                                std::vector<int64_t>& distances) const {
  if (size <= 0) return true;
  start = resolve(start);
  const int64_t stride = nodes_[start.node].stride;
  const int64_t granule = slot(field.slot).granule;
  const int64_t low = start.offset - granule + 1;
  const int64_t high = start.offset + size;
  const auto add_period = [&](int64_t shift) {
    int64_t offset = std::max(field.start + shift, low);
    offset += modulo(field.anchor - offset, granule);
    for (; offset < std::min(field.end + shift, high); offset += granule) {
      if (distances.size() == limit) return false;
      distances.push_back(offset - start.offset);
    }
    return true;
  };
  if (stride == 0) return add_period(0);
  // The second half of a granule that wraps around has no start of its own, in any period.
  if (field.start + modulo(field.anchor - field.start, granule) >= field.end) return true;
  for (int64_t shift = -stride; shift < high; shift += stride)
    if (!add_period(shift)) return false;
  return true;
}

bool MemoryGraph::find_granules(SlotId id, Cell start, int64_t size, size_t limit,
                                std::vector<int64_t>& distances) const {
  return std::ranges::all_of(node(start).fields, [&](const auto& entry) {
    return resolve(entry.second.slot) != id || find_granules(entry.second, start, size, limit, distances);
  });
}

ir::Type MemoryGraph::granule_type(SlotId id) const {
  const Slot& field = slot(id);
  const auto bits = static_cast<unsigned>(8 * field.granule);
  if (field.holds_pointer && field.granule == pointer_bytes_) return ir::Type::pointer();
  if (field.size != field.granule) return ir::Type::integer(bits, false);
  return field.mixed ? ir::Type::integer(bits, field.type.is_signed) : field.type;
}

}  // namespace predicant::analysis

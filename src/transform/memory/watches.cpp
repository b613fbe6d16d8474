#include "transform/memory/watches.h"

#include <algorithm>
#include <numeric>

#include "analysis/components.h"
#include "ir/build.h"
#include "ir/rule.h"
#include "transform/memory/coincidence.h"

namespace predicant::transform::memory {

using namespace ir;
using analysis::NodeId;
using analysis::SlotId;

bool Watch::is_costly() const {
  return std::ranges::any_of(regions, [](const Region* region) { return !region->array.empty(); });
}

Watches::Watches(Program& program, const Layout& layout, const Extents& extents)
    : layout_(layout),
      extents_(extents),
      calls_(program),
      audited_round_(add_ghost(program, "audited_round", Type::integer(32, false))) {
  find_components(program);
  const auto own = [&](const Watch& watch) -> Watch& { return watches_[&watch - watches_.data()]; };
  for (const Expr variable : program.variables) {
    if (!variable.type().is_pointer() && !held_by(variable).empty()) assume_no_coincidence(program);
    const std::optional<SlotId> slot = layout.points_to().slot_of(variable);
    if (slot && !is_of_rule(variable) && variable.type().bits < layout.space().word().bits &&
        layout.points_to().reaches_pointer(*slot))
      for (const Watch& watch : held_by(*slot, Type::pointer())) own(watch).may_be_in_pieces = true;
    if (variable.variable().owner != no_function) continue;
    for (const Watch& watch : held_by(variable)) own(watch).globals.push_back(variable);
  }
  for (const auto& [slot, region] : layout.regions().all()) {
    for (const Watch& watch : held_by(slot, Type::pointer())) {
      own(watch).regions.push_back(&region);
      if (!region.type.is_pointer()) assume_no_coincidence(program);
    }
  }
  for (const auto& [node, watch] : by_node_) note_numbers_as_pointers(program, layout, node);
}

void Watches::find_components(Program& program) {
  std::map<NodeId, uint32_t> vertices;
  std::vector<NodeId> nodes;
  for (const Block& block : layout_.blocks().all()) {
    if (block.storage == Storage::Heap && vertices.try_emplace(block.cell.node, nodes.size()).second)
      nodes.push_back(block.cell.node);
  }
  std::vector<uint32_t> roots(nodes.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::vector<std::vector<uint32_t>> successors(nodes.size());
  for (const auto& [slot, region] : layout_.regions().all()) {
    if (!vertices.contains(region.node) || !layout_.points_to().carries_address(slot)) continue;
    const std::optional<analysis::Cell>& target = layout_.graph().slot(slot).target;
    std::vector<uint32_t>& next = successors[vertices[region.node]];
    if (!target) {
      next = roots;
    } else if (const auto found = vertices.find(layout_.graph().resolve(*target).node);
               found != vertices.end()) {
      next.push_back(found->second);
    }
  }
  for (const std::vector<uint32_t>& component : analysis::strong_components(successors, roots)) {
    Watch& watch = watches_.emplace_back();
    watch.held_by_callers = add_ghost(program, "held_by_callers", flag);
    if (analysis::is_cyclic(successors, component)) {
      watch.group = add_ghost(program, "watched_group", flag, true);
      watch.has_member = add_ghost(program, "has_member", flag);
      watch.member_was_freed = add_ghost(program, "member_was_freed", flag);
    } else {
      watch.watched = add_ghost(program, "watched", Type::pointer());
    }
    for (const uint32_t vertex : component) {
      watch.nodes.insert(nodes[vertex]);
      by_node_[nodes[vertex]] = watches_.size() - 1;
    }
  }
}

const Watch* Watches::of_node(NodeId node) const {
  const auto found = by_node_.find(node);
  return found == by_node_.end() ? nullptr : &watches_[found->second];
}

std::span<const Watch> Watches::held_by(SlotId slot, Type type) const {
  if (type.bits < layout_.space().word().bits || !layout_.points_to().carries_address(slot)) return {};
  // The analysis follows an integer only if it may become a pointer again.
  const analysis::Slot& facts = layout_.graph().slot(slot);
  if (!facts.target) return std::span(watches_).first(facts.holds_pointer ? 0 : watches_.size());
  const Watch* watch = of_node(layout_.graph().resolve(*facts.target).node);
  return {watch, watch != nullptr ? 1U : 0U};
}

std::span<const Watch> Watches::held_by(Expr variable) const {
  if (is_of_rule(variable)) return {};
  const std::optional<SlotId> slot = layout_.points_to().slot_of(variable);
  return slot ? held_by(*slot, variable.type()) : std::span<const Watch>();
}

bool Watches::may_hold(const Watch& watch, Expr variable) const {
  return std::ranges::any_of(held_by(variable), [&](const Watch& held) { return &held == &watch; });
}

Expr Watches::is_member(const Watch& watch, Expr base) const {
  return watch.group ? nonzero(select(watch.group, base)) : equal(base, watch.watched);
}

Expr Watches::is_active(const Watch& watch) const {
  return watch.group ? nonzero(watch.has_member) && !nonzero(watch.member_was_freed) : nonzero(watch.watched);
}

Expr Watches::points_to_member(const Watch& watch, Expr value, Type type, SlotId slot) const {
  const Expr pointer = layout_.reinterpret(value, type, Type::pointer());
  const std::optional<analysis::Cell>& target = layout_.graph().slot(slot).target;
  return is_member(watch, target ? layout_.base_of(pointer, layout_.graph().resolve(*target))
                                 : pointer_to(object_of(pointer)));
}

Expr Watches::points_to_member(const Watch& watch, Expr variable) const {
  return points_to_member(watch, variable, variable.type(), layout_.points_to().slot_of(variable).value());
}

Expr Watches::is_held_at(const Watch& watch, const Region& region, Expr address) const {
  const int64_t size = layout_.size_of(Type::pointer());
  const bool is_in_pieces = region.granule < size;
  const Expr base = pointer_to(object_of(address));
  std::vector<Expr> alive;
  std::vector<Expr> outside;
  for (const Candidate& candidate : extents_.candidates(region.node, base)) {
    const bool may_be_member = candidate.storage == Storage::Heap && watch.nodes.contains(region.node);
    const Expr needed = is_in_pieces ? address - base + number(size) : number(0);
    alive.push_back(equal(base, candidate.base) && less_equal(needed, candidate.extent));
    outside.push_back(alive.back() && !(may_be_member ? is_member(watch, base) : boolean(false)));
  }
  const Type type = is_in_pieces ? Type::pointer() : region.type;
  Expr value = layout_.peek(region, address, type);
  // Pieces beyond an object's end are arbitrary, and would make a pointer that has to be compared with all.
  if (is_in_pieces) value = ite(any_of(std::move(alive)), value, number(0));
  return any_of(std::move(outside)) && points_to_member(watch, value, type, region.slot);
}

Expr Watches::is_held_in_memory(const Watch& watch) const {
  std::vector<Expr> ways;
  for (const Region* region : watch.regions) {
    if (region->array) ways.push_back(any_cell(region->array, is_held_at(watch, *region, cell_index())));
    for (const Scalar& scalar : region->scalars) ways.push_back(is_held_at(watch, *region, scalar.address));
  }
  return any_of(std::move(ways));
}

}  // namespace predicant::transform::memory

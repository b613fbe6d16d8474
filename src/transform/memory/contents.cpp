#include "transform/memory/contents.h"

#include <algorithm>

#include "ir/build.h"

namespace predicant::transform::memory {

using namespace ir;

namespace {

bool starts_as_zeros(const Block& block) {
  return (block.storage == Storage::Static || block.storage == Storage::ReadOnly) && !block.is_external;
}

}  // namespace

Contents::Contents(const Layout& layout, Values& values, bool accesses_are_valid)
    : layout_(layout), values_(values), accesses_are_valid_(accesses_are_valid) {
  for (const auto& [slot, region] : layout.regions().all()) {
    if (accesses_are_valid && !region.array.empty() && layout.graph().slot(slot).holds_pointer &&
        layout.blocks().sole_user(region.node) == no_function &&
        std::ranges::none_of(layout.blocks().in(region.node), &Block::is_external)) {
      blank_.insert(region.node);
    }
  }
}

void Contents::initialise(Code& code) {
  for (const auto& [slot, region] : layout_.regions().all()) {
    if (layout_.blocks().sole_user(region.node) != no_function) continue;
    const std::vector<const Block*>& blocks = layout_.blocks().in(region.node);
    const bool has_name = blocks.size() == 1 && !blocks[0]->name.empty();
    if (region.array && blank_.contains(region.node)) {
      code.assign(region.array, uniform(number(0), region.type));
    } else if (region.array) {
      code.emit(Havoc{region.array, Choice::Uninitialised, has_name ? blocks[0]->name : "memory"});
    }
    for (const Scalar& scalar : region.scalars) {
      if (!starts_as_zeros(*scalar.block))
        code.emit(Havoc{scalar.variable, Choice::Uninitialised, scalar.variable.variable().name});
    }
  }
  for (const Block& block : layout_.blocks().all()) {
    if (starts_as_zeros(block))
      fill(code, Layout::start_of(block, block.base), Length::of(block.size.value()), number(0));
  }
}

void Contents::begin(Code& code, const Block& block, Expr base, const Length& size) {
  const Place start = Layout::start_of(block, base);
  const std::string name = block.name.empty() ? "memory" : block.name;
  // Memory at an address that was never used is as arbitrary as when the program started.
  if (blank_.contains(block.cell.node)) {
    havoc(code, start, size, Choice::Uninitialised, name);
  } else if (block.is_fixed() &&
             (block.repeats || layout_.blocks().sole_user(block.cell.node) != no_function)) {
    havoc_object(code, start, Choice::Uninitialised, name);
  }
}

std::optional<analysis::Cell> Contents::pointee(const Region& region) const {
  const std::optional<analysis::Cell>& target = layout_.graph().slot(region.slot).target;
  return target ? std::optional(layout_.graph().resolve(*target)) : std::nullopt;
}

Expr Contents::read_granule(Code& code, const Region& region, Expr address, bool is_valid) const {
  return region.read(address, [&] {
    if (is_valid || accesses_are_valid_) return Expr();
    return code.arbitrary(region.type, Choice::Uninitialised, "memory outside every object");
  });
}

Expr Contents::read(Code& code, const Region& region, const Place& place, Type type) {
  const bool is_valid = region.array.empty() && layout_.is_in_bounds(place, number(layout_.size_of(type)));
  return layout_.assemble(region, place.address(), type, [&](Expr address) {
    const Expr granule = read_granule(code, region, address, is_valid);
    if (region.type.is_pointer() && !type.is_pointer()) values_.expose(code, granule, pointee(region));
    return granule;
  });
}

void Contents::write(Code& code, const Region& region, Expr address, Expr value, Type type) {
  if (type.is_pointer() && !region.type.is_pointer()) values_.expose(code, value, pointee(region));
  const int64_t size = layout_.size_of(type);
  const Type piece = Type::integer(8 * region.granule, false);
  Expr array = region.array;
  for (int64_t offset = 0; offset < size; offset += region.granule) {
    const Expr at = address + number(offset);
    Expr granule = layout_.reinterpret(value, type, region.type);
    if (size != region.granule) {
      const Expr bits = layout_.reinterpret(value, type, Type::integer(8 * size, false));
      granule = layout_.reinterpret(extract(bits, 8 * offset, piece.bits), piece, region.type);
    }
    if (array) array = store(array, at, granule);
    for (const Scalar& scalar : region.scalars)
      code.assign(scalar.variable, ite(equal(at, scalar.address), granule, scalar.variable));
  }
  if (array) code.assign(region.array, array);
}

}  // namespace predicant::transform::memory

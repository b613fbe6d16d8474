#include "transform/memory/contents.h"

#include "ir/build.h"

namespace predicant::transform::memory {

using namespace ir;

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

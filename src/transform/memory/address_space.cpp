#include "transform/memory/address_space.h"

#include "ir/build.h"

namespace predicant::transform::memory {

using namespace ir;

namespace {

Expr power(unsigned exponent) {
  return number(Integer::power_of_two(exponent));
}

Expr is_in(Expr value, Expr low, Expr end) {
  return less_equal(low, value) && less(value, end);
}

}  // namespace

// The window is [2^62, 2^63) in LP64 and [2^28, 2^32 - 2^28) in ILP32. Small numbers and error codes lie
// outside.
AddressSpace::AddressSpace(unsigned pointer_bytes)
    : word_(Type::integer(8 * pointer_bytes, false)),
      slice_bits_(pointer_bytes == 8 ? 40 : 20),
      origin_(Integer::power_of_two(pointer_bytes == 8 ? 62 : 28)),
      object_limit_(pointer_bytes == 8 ? 1 << 22 : 14 << 8) {}

Expr AddressSpace::start_of_slice(Expr object) const {
  return number(origin_) + object * power(slice_bits_);
}

Expr AddressSpace::in_window(Expr word) const {
  return is_in(word + power(slice_bits_ - 1), start_of_slice(number(1)),
               start_of_slice(number(object_limit_)));
}

Expr AddressSpace::slice_of(Expr word) const {
  return floor_divide(word - number(origin_) + power(slice_bits_ - 1), Integer::power_of_two(slice_bits_));
}

Expr AddressSpace::to_word(Expr pointer) const {
  const Expr object = object_of(pointer);
  return wrap(pointer + ite(equal(object, number(0)), number(0), start_of_slice(object)), word_);
}

Expr AddressSpace::to_pointer(Expr integer) const {
  const Expr word = wrap(integer, word_);
  const Expr object = slice_of(word);
  return ite(in_window(word), pointer_to(object) + word - start_of_slice(object), word);
}

Expr AddressSpace::offset_fits(Expr pointer) const {
  return fits(offset_of(pointer), Type::integer(slice_bits_, true));
}

Expr AddressSpace::is_representable(Expr pointer) const {
  return is_in(pointer, -power(word_.bits - 1), power(word_.bits)) ||
         (is_in(object_of(pointer), number(1), number(object_limit_)) && offset_fits(pointer));
}

}  // namespace predicant::transform::memory

// IEEE 754 arithmetic on bit patterns, with the same results on every host.
#pragma once

#include <span>
#include <string>

#include "ir/expr.h"

namespace predicant::ir {

struct FloatFormat {
  unsigned exponent_bits;
  unsigned fraction_bits;  ///< Without the hidden bit.

  static constexpr FloatFormat of_width(unsigned bits) {
    if (bits == 32) return {8, 23};
    return bits == 64 ? FloatFormat{11, 52} : FloatFormat{15, bits - 16};
  }

  /// The patterns of positive infinity, and of the one NaN that operators yield.
  Integer infinity() const { return (Integer::power_of_two(exponent_bits) - 1) << fraction_bits; }
  Integer nan() const { return infinity() + Integer::power_of_two(fraction_bits - 1); }
};

/// apply() for the operators from FloatAdd to FloatToInt.
Integer apply_float(const Node& node, std::span<const Integer> operands);
/// The same result, without the shortcut through the host's float and double.
Integer apply_float_in_software(const Node& node, std::span<const Integer> operands);

/// The shortest decimal text that reads back as this float, or "NAN", "INFINITY" or "-INFINITY".
std::string float_to_string(const Integer& pattern, Type type);
/// The float that is nearest to `digits * 10^exponent`, for digits that are not negative.
Integer float_from_decimal(const Integer& digits, int exponent, Type type);

}  // namespace predicant::ir

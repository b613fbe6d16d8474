// Seeded values that favour the edges of their types.
#pragma once

#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "ir/floating.h"

namespace predicant::testing {

/// PREDICANT_TEST_SCALE=N makes the seeded tests try N times as many seeds.
inline unsigned scaled(unsigned seeds) {
  const char* scale = std::getenv("PREDICANT_TEST_SCALE");
  return scale == nullptr ? seeds : seeds * std::stoul(scale);
}

class RandomValues {
 public:
  explicit RandomValues(unsigned seed) : engine_(seed) {}

  unsigned below(size_t limit) { return static_cast<unsigned>(engine_() % limit); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(unsigned times) { return below(times) == 0; }
  template <typename T>
  T pick(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  ir::Integer bits(unsigned count) {
    ir::Integer result;
    for (unsigned have = 0; have < count; have += 64) result = (result << 64) + engine_();
    return result.wrapped(count, false);
  }

  ir::Integer of(ir::Type type) {
    if (type.is_float()) return float_pattern(type.bits);
    if (type.is_pointer() && !one_in(4)) return (ir::Integer(below(4)) << ir::offset_bits) + between(-4, 12);
    return edgy(type.bits).wrapped(type.bits, type.is_signed);
  }

 private:
  ir::Integer edgy(unsigned count) {
    const ir::Integer near = between(-2, 2);
    switch (below(5)) {
      case 0: return between(-3, 9);
      case 1: return ir::Integer::power_of_two(count - below(2)) + near;
      case 2: return ir::Integer::power_of_two(below(count)) + near;
      case 3: {
        const ir::Integer high = bits(count);
        return high << below(count);
      }
      default: return bits(count);
    }
  }

  /// Exponents near both ends and near 1, so that sums cancel and results are often ties or subnormal.
  ir::Integer float_pattern(unsigned width) {
    const auto [exponent_bits, fraction_bits] = ir::FloatFormat::of_width(width);
    const int bias = (1 << (exponent_bits - 1)) - 1;
    const int precision = static_cast<int>(fraction_bits) + 1;
    const int exponent = pick<int>(
        {0, between(0, 2), between(0, precision + 2), bias + between(-2, 2), bias + between(-2, 2),
         bias + between(-precision - 2, precision + 12), 2 * bias + between(-1, 1), between(0, 2 * bias),
         bias / 2 + between(-precision / 2, 2), std::max(bias - between(120, 152), 0)});
    const ir::Integer fraction = one_in(5) ? 0 : edgy(fraction_bits).wrapped(fraction_bits, false);
    return (ir::Integer(below(2) << exponent_bits | exponent) << fraction_bits) + fraction;
  }

  std::mt19937_64 engine_;
};

}  // namespace predicant::testing

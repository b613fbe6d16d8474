// Each operator decodes its operands into exact binary fractions, computes with integers of any size, and
// rounds once.
#include "ir/floating.h"

#include <algorithm>
#include <stdexcept>

namespace predicant::ir {
namespace {

/// A finite float is `significand * 2^exponent`, apart from its sign.
struct Decoded {
  bool negative = false;
  bool is_nan = false;
  bool is_infinite = false;
  Integer significand;
  int exponent = 0;

  bool is_finite() const { return !is_nan && !is_infinite; }
  bool is_zero() const { return is_finite() && significand.is_zero(); }
  /// The signed value in units of 2^unit, for a unit no larger than the exponent.
  Integer in_units(int unit) const { return (negative ? -significand : significand) << (exponent - unit); }
};

/// `magnitude / 2^count`, rounded to an integer.
Integer shift_rounding(const Integer& magnitude, int count, Rounding rounding, bool negative) {
  if (count <= 0) return magnitude << -count;
  const Integer kept = magnitude >> count;
  const Integer lost = magnitude - (kept << count);
  if (lost.is_zero()) return kept;
  const Integer half = Integer::power_of_two(count - 1);
  bool away = false;
  switch (rounding) {
    case Rounding::NearestEven: away = lost > half || (lost == half && kept.bit(0)); break;
    case Rounding::NearestAway: away = lost >= half; break;
    case Rounding::Up: away = !negative; break;
    case Rounding::Down: away = negative; break;
    case Rounding::TowardZero: break;
  }
  return away ? kept + 1 : kept;
}

/// Rounds down.
Integer integer_sqrt(const Integer& radicand) {
  Integer root;
  for (int bit = static_cast<int>(radicand.bit_length() / 2); bit >= 0; --bit) {
    const Integer larger = root + Integer::power_of_two(bit);
    if (larger * larger <= radicand) root = larger;
  }
  return root;
}

/// The floats of one width. Operands are decoded; results are bit patterns.
class Floats {
 public:
  explicit Floats(unsigned bits)
      : bits_(bits),
        fraction_bits_(static_cast<int>(FloatFormat::of_width(bits).fraction_bits)),
        special_field_((1 << FloatFormat::of_width(bits).exponent_bits) - 1),
        least_exponent_(1 - special_field_ / 2 - fraction_bits_) {}

  Decoded decode(const Integer& pattern) const {
    const Integer fraction = pattern.wrapped(fraction_bits_, false);
    const int field = static_cast<int>((pattern.wrapped(bits_ - 1, false) >> fraction_bits_).to_int64());
    return {.negative = pattern.bit(bits_ - 1),
            .is_nan = field == special_field_ && !fraction.is_zero(),
            .is_infinite = field == special_field_ && fraction.is_zero(),
            .significand = field == 0 ? fraction : fraction + Integer::power_of_two(fraction_bits_),
            .exponent = least_exponent_ + std::max(field - 1, 0)};
  }

  /// The float nearest to `magnitude * 2^exponent`.
  Integer nearest(bool negative, const Integer& magnitude, int exponent) const {
    if (magnitude.is_zero()) return zero(negative);
    const int top = exponent + static_cast<int>(magnitude.bit_length()) - 1;
    const int unit = std::max(top - fraction_bits_, least_exponent_);
    const Integer significand = shift_rounding(magnitude, unit - exponent, Rounding::NearestEven, negative);
    // The hidden bit, and a carry out of it, add to the exponent field.
    const Integer pattern = (Integer(unit - least_exponent_) << fraction_bits_) + significand;
    return zero(negative) + std::min(pattern, infinity(false));
  }

  /// The float nearest to `numerator / denominator * 2^exponent`.
  Integer nearest_ratio(bool negative, const Integer& numerator, const Integer& denominator,
                        int exponent) const {
    const int extra = static_cast<int>(denominator.bit_length()) + fraction_bits_ + 3;
    const Integer scaled = numerator << extra;
    const Integer quotient = scaled / denominator;
    const int inexact = quotient * denominator != scaled ? 1 : 0;
    return nearest(negative, quotient * 2 + inexact, exponent - extra - 1);
  }

  Integer convert(const Decoded& a) const {
    if (a.is_nan) return nan();
    return a.is_infinite ? infinity(a.negative) : nearest(a.negative, a.significand, a.exponent);
  }

  Integer add(const Decoded& a, const Decoded& b) const {
    if (a.is_nan || b.is_nan || (a.is_infinite && b.is_infinite && a.negative != b.negative)) return nan();
    if (a.is_infinite || b.is_infinite) return convert(a.is_infinite ? a : b);
    const int unit = std::min(a.exponent, b.exponent);
    const Integer sum = a.in_units(unit) + b.in_units(unit);
    return nearest(sum.is_zero() ? a.negative && b.negative : sum < 0, abs(sum), unit);
  }

  Integer multiply(const Decoded& a, const Decoded& b) const {
    const bool negative = a.negative != b.negative;
    if (a.is_nan || b.is_nan) return nan();
    if (a.is_infinite || b.is_infinite) return a.is_zero() || b.is_zero() ? nan() : infinity(negative);
    return nearest(negative, a.significand * b.significand, a.exponent + b.exponent);
  }

  Integer divide(const Decoded& a, const Decoded& b) const {
    const bool negative = a.negative != b.negative;
    if (a.is_nan || b.is_nan) return nan();
    if (a.is_infinite) return b.is_infinite ? nan() : infinity(negative);
    if (b.is_zero()) return a.is_zero() ? nan() : infinity(negative);
    if (b.is_infinite) return zero(negative);
    return nearest_ratio(negative, a.significand, b.significand, a.exponent - b.exponent);
  }

  Integer sqrt(const Decoded& a) const {
    if (a.negative && !a.is_zero()) return nan();
    if (!a.is_finite() || a.is_zero()) return convert(a);
    const int extra = 2 * (fraction_bits_ + 3) + (a.exponent & 1);
    const Integer radicand = a.significand << extra;
    const Integer root = integer_sqrt(radicand);
    const int inexact = root * root != radicand ? 1 : 0;
    return nearest(false, root * 2 + inexact, (a.exponent - extra) / 2 - 1);
  }

  Integer round(const Decoded& a, Rounding rounding) const {
    if (!a.is_finite() || a.exponent >= 0) return convert(a);
    return nearest(a.negative, shift_rounding(a.significand, -a.exponent, rounding, a.negative), 0);
  }

 private:
  Integer zero(bool negative) const { return negative ? Integer::power_of_two(bits_ - 1) : 0; }
  Integer infinity(bool negative) const {
    return zero(negative) + (Integer(special_field_) << fraction_bits_);
  }
  Integer nan() const { return infinity(false) + Integer::power_of_two(fraction_bits_ - 1); }

  unsigned bits_;
  int fraction_bits_;
  int special_field_;   // the exponent field of infinities and NaNs
  int least_exponent_;  // of the last bit of a subnormal
};

/// An infinity is decoded as the power of two just past the largest float, so it needs no case of its own.
std::partial_ordering compare(const Decoded& a, const Decoded& b) {
  if (a.is_nan || b.is_nan) return std::partial_ordering::unordered;
  const int unit = std::min(a.exponent, b.exponent);
  return a.in_units(unit) <=> b.in_units(unit);
}

Integer truncate(const Decoded& a, unsigned magnitude_bits) {
  if (!a.is_finite()) return 0;
  const Integer magnitude = shift_rounding(a.significand, -a.exponent, Rounding::TowardZero, a.negative);
  if (magnitude.bit_length() > magnitude_bits) return 0;
  return a.negative ? -magnitude : magnitude;
}

Integer power_of_ten(int exponent) {
  if (exponent <= 0) return 1;
  const Integer root = power_of_ten(exponent / 2);
  return root * root * (exponent % 2 == 1 ? 10 : 1);
}

/// `digits * 10^exponent` as a floating constant of C.
std::string decimal_text(std::string digits, int exponent) {
  for (; digits.size() > 1 && digits.back() == '0'; ++exponent) digits.pop_back();
  const int point = static_cast<int>(digits.size()) + exponent;
  if (point > 16 || point < -3) {
    if (digits.size() > 1) digits.insert(1, ".");
    return digits + "e" + std::to_string(point - 1);
  }
  if (exponent >= 0) return digits + std::string(exponent, '0') + ".0";
  return point > 0 ? digits.insert(point, ".") : "0." + std::string(-point, '0') + digits;
}

/// Tries the two neighbouring multiples of each power of ten, from one that is too large downwards.
std::string shortest_decimal(const Floats& floats, const Decoded& value) {
  const Integer wanted = floats.nearest(false, value.significand, value.exponent);
  const int top_bit = value.exponent + static_cast<int>(value.significand.bit_length());
  constexpr double digits_per_bit = 0.30103;
  for (int place = static_cast<int>(top_bit * digits_per_bit) + 1;; --place) {
    const Integer up = power_of_ten(place);
    const Integer down = power_of_ten(-place);
    const Integer numerator = (value.significand * down) << std::max(value.exponent, 0);
    const Integer denominator = up << std::max(-value.exponent, 0);
    const Integer below = numerator / denominator;
    const int nearer = (numerator - below * denominator) * 2 > denominator ? 1 : 0;
    for (const Integer& digits : {below + nearer, below + (1 - nearer)}) {
      if (floats.nearest_ratio(false, digits * up, down, 0) == wanted) {
        return decimal_text(digits.to_string(), place);
      }
    }
  }
}

}  // namespace

Integer apply_float_in_software(const Node& node, std::span<const Integer> operands) {
  const Floats floats(node.type.bits);
  const auto operand = [&](size_t index) { return floats.decode(operands[index]); };
  const auto parameter = static_cast<unsigned>(node.value.to_int64());
  switch (node.op) {
    case Op::FloatAdd: return floats.add(operand(0), operand(1));
    case Op::FloatMultiply: return floats.multiply(operand(0), operand(1));
    case Op::FloatDivide: return floats.divide(operand(0), operand(1));
    case Op::FloatSqrt: return floats.sqrt(operand(0));
    case Op::FloatRound: return floats.round(operand(0), static_cast<Rounding>(parameter));
    case Op::FloatLess: return compare(operand(0), operand(1)) < 0 ? 1 : 0;
    case Op::FloatEqual: return compare(operand(0), operand(1)) == 0 ? 1 : 0;
    case Op::FloatConvert: return floats.convert(Floats(parameter).decode(operands[0]));
    case Op::IntToFloat: return floats.nearest(operands[0] < 0, abs(operands[0]), 0);
    case Op::FloatToInt: return truncate(operand(0), parameter);
    default: throw std::logic_error("apply_float: not a float operator");
  }
}

std::string float_to_string(const Integer& pattern, Type type) {
  const Floats floats(type.bits);
  const Decoded value = floats.decode(pattern);
  if (value.is_nan) return "NAN";
  const std::string sign = value.negative ? "-" : "";
  if (value.is_infinite) return sign + "INFINITY";
  return sign + (value.is_zero() ? "0.0" : shortest_decimal(floats, value));
}

Integer float_from_decimal(const Integer& digits, int exponent, Type type) {
  if (digits.is_zero()) return 0;
  return Floats(type.bits).nearest_ratio(false, digits * power_of_ten(exponent), power_of_ten(-exponent), 0);
}

}  // namespace predicant::ir

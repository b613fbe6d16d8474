#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace predicant::ir {

/// An integer of any size. Values that fit 128 bits, which include all pointers, never allocate.
/// Bit operations see an infinite two's complement.
class Integer {
 public:
  Integer() = default;
  template <std::integral T>
    requires(sizeof(T) <= sizeof(int64_t))
  Integer(T value) : small_(value) {}  // NOLINT(google-explicit-constructor)

  static Integer power_of_two(unsigned exponent) { return Integer(1) << exponent; }
  static std::optional<Integer> parse(const std::string& digits, int base = 10);

  std::string to_string(int base = 10) const;
  bool fits_int64() const { return !big_ && small_ == static_cast<int64_t>(small_); }
  /// The low 64 bits.
  int64_t to_int64() const { return static_cast<int64_t>(big_ ? wrapped(64, true).small_ : small_); }
  bool is_zero() const { return !big_ && small_ == 0; }
  int sign() const;
  bool bit(unsigned index) const;
  /// The bits needed apart from the sign: 0 for 0 and -1, 8 for 255 and -256.
  unsigned bit_length() const;
  /// n, if this is 2^n.
  std::optional<unsigned> exact_log2() const;
  /// The value of that width that is congruent to this one.
  Integer wrapped(unsigned bits, bool is_signed) const;
  size_t hash() const;

  friend Integer operator+(const Integer& a, const Integer& b);
  friend Integer operator-(const Integer& a, const Integer& b);
  friend Integer operator*(const Integer& a, const Integer& b);
  /// Truncates, as C does. The divisor must not be zero.
  friend Integer operator/(const Integer& a, const Integer& b);
  friend Integer operator%(const Integer& a, const Integer& b) { return a - (a / b) * b; }
  friend Integer operator&(const Integer& a, const Integer& b);
  friend Integer operator|(const Integer& a, const Integer& b) { return ~(~a & ~b); }
  friend Integer operator^(const Integer& a, const Integer& b) { return (a | b) - (a & b); }
  friend Integer gcd(const Integer& a, const Integer& b);
  Integer operator<<(unsigned count) const;
  /// Rounds down.
  Integer operator>>(unsigned count) const;
  Integer operator-() const { return Integer() - *this; }
  Integer operator~() const { return Integer(-1) - *this; }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }

  friend bool operator==(const Integer& a, const Integer& b) { return (a <=> b) == 0; }
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? compare_big(a, b) <=> 0 : a.small_ <=> b.small_;
  }

 private:
  struct Big;
  static Integer from_small(__int128 value);
  static int compare_big(const Integer& a, const Integer& b);

  __int128 small_ = 0;
  std::shared_ptr<const Big> big_;  // set exactly when the value does not fit small_
};

Integer abs(const Integer& value);
Integer floor_div(const Integer& a, const Integer& b);
Integer ceil_div(const Integer& a, const Integer& b);
/// Has the sign of the divisor.
Integer floor_mod(const Integer& a, const Integer& b);

}  // namespace predicant::ir

template <>
struct std::hash<predicant::ir::Integer> {
  size_t operator()(const predicant::ir::Integer& value) const { return value.hash(); }
};

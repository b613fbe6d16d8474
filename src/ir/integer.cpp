#include "ir/integer.h"

#include <gmpxx.h>

#include <bit>
#include <numeric>

namespace predicant::ir {

using Unsigned = unsigned __int128;

struct Integer::Big {
  mpz_class value;

  static mpz_class of(const Integer& integer) {
    if (integer.big_) return integer.big_->value;
    const Unsigned magnitude = integer.small_ < 0 ? -static_cast<Unsigned>(integer.small_) : integer.small_;
    mpz_class result;
    mpz_import(result.get_mpz_t(), 1, -1, sizeof magnitude, 0, 0, &magnitude);
    if (integer.small_ < 0) result = -result;
    return result;
  }

  static Integer narrow(mpz_class value) {
    const mpz_class unsigned_part = value < 0 ? mpz_class(~value) : value;
    if (mpz_sizeinbase(unsigned_part.get_mpz_t(), 2) <= 127) {
      Unsigned bits = 0;
      mpz_export(&bits, nullptr, -1, sizeof bits, 0, 0, unsigned_part.get_mpz_t());
      return from_small(static_cast<__int128>(value < 0 ? ~bits : bits));
    }
    Integer result;
    result.big_ = std::make_shared<const Big>(Big{std::move(value)});
    return result;
  }
};

Integer Integer::from_small(__int128 value) {
  Integer result;
  result.small_ = value;
  return result;
}

int Integer::compare_big(const Integer& a, const Integer& b) {
  if (!b.big_) return a.sign();
  if (!a.big_) return -b.sign();
  return cmp(a.big_->value, b.big_->value);
}

std::optional<Integer> Integer::parse(const std::string& digits, int base) {
  mpz_class value;
  if (value.set_str(digits, base) != 0) return std::nullopt;
  return Big::narrow(value);
}

std::string Integer::to_string(int base) const {
  return Big::of(*this).get_str(base);
}

int Integer::sign() const {
  if (big_) return sgn(big_->value);
  return static_cast<int>(small_ > 0) - static_cast<int>(small_ < 0);
}

bool Integer::bit(unsigned index) const {
  if (big_) return mpz_tstbit(big_->value.get_mpz_t(), index) != 0;
  return ((small_ >> std::min(index, 127U)) & 1) != 0;
}

unsigned Integer::bit_length() const {
  if (sign() < 0) return (~*this).bit_length();
  if (big_) return mpz_sizeinbase(big_->value.get_mpz_t(), 2);
  const auto high = static_cast<uint64_t>(small_ >> 64);
  return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(small_));
}

std::optional<unsigned> Integer::exact_log2() const {
  if (sign() <= 0 || !(*this & (*this - 1)).is_zero()) return std::nullopt;
  return bit_length() - 1;
}

Integer Integer::wrapped(unsigned bits, bool is_signed) const {
  if (bits == 0) return 0;
  if (!big_ && bits < 128) {
    const Unsigned raised = static_cast<Unsigned>(small_) << (128 - bits);
    return from_small(is_signed ? static_cast<__int128>(raised) >> (128 - bits)
                                : static_cast<__int128>(raised >> (128 - bits)));
  }
  const Integer modulus = power_of_two(bits);
  const Integer low = *this & (modulus - 1);
  return is_signed && low.bit(bits - 1) ? low - modulus : low;
}

size_t Integer::hash() const {
  if (big_) return mpz_fdiv_ui(big_->value.get_mpz_t(), 0xfffffffffffffc5);
  return static_cast<size_t>(small_) ^ (static_cast<size_t>(small_ >> 64) * 0x9e3779b97f4a7c15);
}

Integer operator+(const Integer& a, const Integer& b) {
  __int128 result = 0;
  if (!a.big_ && !b.big_ && !__builtin_add_overflow(a.small_, b.small_, &result)) {
    return Integer::from_small(result);
  }
  return Integer::Big::narrow(Integer::Big::of(a) + Integer::Big::of(b));
}

Integer operator-(const Integer& a, const Integer& b) {
  __int128 result = 0;
  if (!a.big_ && !b.big_ && !__builtin_sub_overflow(a.small_, b.small_, &result)) {
    return Integer::from_small(result);
  }
  return Integer::Big::narrow(Integer::Big::of(a) - Integer::Big::of(b));
}

Integer operator*(const Integer& a, const Integer& b) {
  __int128 result = 0;
  if (!a.big_ && !b.big_ && !__builtin_mul_overflow(a.small_, b.small_, &result)) {
    return Integer::from_small(result);
  }
  return Integer::Big::narrow(Integer::Big::of(a) * Integer::Big::of(b));
}

Integer operator/(const Integer& a, const Integer& b) {
  if (b == -1) return -a;
  if (a.fits_int64() && b.fits_int64()) return a.to_int64() / b.to_int64();
  if (!a.big_ && !b.big_) return Integer::from_small(a.small_ / b.small_);
  return Integer::Big::narrow(Integer::Big::of(a) / Integer::Big::of(b));
}

Integer operator&(const Integer& a, const Integer& b) {
  if (!a.big_ && !b.big_) return Integer::from_small(a.small_ & b.small_);
  return Integer::Big::narrow(Integer::Big::of(a) & Integer::Big::of(b));
}

Integer gcd(const Integer& a, const Integer& b) {
  if (a == 1 || b == 1) return 1;
  if (a.is_zero() || b.is_zero()) return abs(a + b);
  if (a.fits_int64() && b.fits_int64()) {
    return std::gcd(static_cast<uint64_t>(abs(a).small_), static_cast<uint64_t>(abs(b).small_));
  }
  return Integer::Big::narrow(gcd(Integer::Big::of(a), Integer::Big::of(b)));
}

Integer Integer::operator<<(unsigned count) const {
  if (!big_ && bit_length() + count <= 127) {
    return from_small(static_cast<__int128>(static_cast<Unsigned>(small_) << count));
  }
  return Big::narrow(Big::of(*this) << count);
}

Integer Integer::operator>>(unsigned count) const {
  return big_ ? Big::narrow(big_->value >> count) : from_small(small_ >> std::min(count, 127U));
}

Integer abs(const Integer& value) {
  return value.sign() < 0 ? -value : value;
}

Integer floor_div(const Integer& a, const Integer& b) {
  const Integer quotient = a / b;
  return a.sign() * b.sign() < 0 && quotient * b != a ? quotient - 1 : quotient;
}

Integer ceil_div(const Integer& a, const Integer& b) {
  return -floor_div(-a, b);
}

Integer floor_mod(const Integer& a, const Integer& b) {
  return a - floor_div(a, b) * b;
}

}  // namespace predicant::ir

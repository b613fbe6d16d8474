// GMP is the reference. The values crowd around 2^63 and 2^127, where the representation changes.
#include "ir/integer.h"

#include <gmpxx.h>
#include <gtest/gtest.h>

#include "support/random_values.h"

namespace predicant::ir {
namespace {

mpz_class reference(const Integer& value) {
  return mpz_class(value.to_string());
}

/// Equal values must also have one representation, or hashing would tell them apart.
void expect_is(const Integer& found, const mpz_class& wanted) {
  EXPECT_EQ(found.to_string(), wanted.get_str());
  const Integer parsed = Integer::parse(wanted.get_str()).value_or(0);
  EXPECT_TRUE(found == parsed && found.hash() == parsed.hash()) << wanted.get_str();
}

class Integers : public ::testing::Test {
 protected:
  Integer any() {
    return random.of(Type::integer(random.pick<unsigned>({3, 32, 63, 64, 65, 127, 128, 129, 200}), true));
  }

  testing::RandomValues random{1};
};

TEST_F(Integers, ArithmeticAgreesWithGmp) {
  for (unsigned i = 0; i < testing::scaled(4000) && !HasFailure(); ++i) {
    const Integer a = any(), b = any();
    const mpz_class x = reference(a), y = reference(b);
    expect_is(a + b, x + y);
    expect_is(a - b, x - y);
    expect_is(a * b, x * y);
    expect_is(abs(a), abs(x));
    expect_is(gcd(a, b), gcd(x, y));
    EXPECT_EQ(a < b, x < y);
    EXPECT_EQ(a.sign(), sgn(x));
    if (b.is_zero()) continue;
    expect_is(a / b, x / y);
    expect_is(a % b, x % y);
    mpz_class quotient, rest;
    mpz_fdiv_qr(quotient.get_mpz_t(), rest.get_mpz_t(), x.get_mpz_t(), y.get_mpz_t());
    expect_is(floor_div(a, b), quotient);
    expect_is(floor_mod(a, b), rest);
    expect_is(ceil_div(a, b), quotient + (rest == 0 ? 0 : 1));
  }
}

TEST_F(Integers, BitsAgreeWithGmp) {
  for (unsigned i = 0; i < testing::scaled(4000) && !HasFailure(); ++i) {
    const Integer a = any(), b = any();
    const mpz_class x = reference(a), y = reference(b);
    const unsigned count = random.one_in(2) ? random.between(126, 129) : random.between(1, 210);
    expect_is(a & b, x & y);
    expect_is(a | b, x | y);
    expect_is(a ^ b, x ^ y);
    expect_is(~a, ~x);
    expect_is(a << count, x << count);
    expect_is(a >> count, x >> count);
    const mpz_class half = mpz_class(1) << (count - 1);
    expect_is(a.wrapped(count, false), x & (2 * half - 1));
    expect_is(a.wrapped(count, true), ((x + half) & (2 * half - 1)) - half);
    EXPECT_EQ(a.bit(count), mpz_tstbit(x.get_mpz_t(), count) == 1);
    EXPECT_EQ(a.fits_int64(), x.fits_slong_p());
    EXPECT_TRUE(a.wrapped(64, true) == a.to_int64());
  }
}

TEST(Integer, MeasuresItsBits) {
  EXPECT_EQ(Integer(0).bit_length(), 0U);
  EXPECT_EQ(Integer(-1).bit_length(), 0U);
  EXPECT_FALSE(Integer(0).exact_log2());
  for (unsigned n = 2; n < 260; ++n) {
    const Integer power = Integer::power_of_two(n);
    EXPECT_EQ(power.bit_length(), n + 1);
    EXPECT_EQ((power - 1).bit_length(), n);
    EXPECT_EQ((-power).bit_length(), n);
    EXPECT_EQ(power.exact_log2(), n);
    EXPECT_FALSE((power + 1).exact_log2());
    EXPECT_FALSE((-power).exact_log2());
  }
}

TEST(Integer, ReadsAndWritesDigits) {
  EXPECT_EQ(Integer(UINT64_MAX).to_string(), "18446744073709551615");
  EXPECT_EQ(Integer(-255).to_string(16), "-ff");
  EXPECT_TRUE(Integer::parse("-ff", 16) == Integer(-255));
  for (const char* bad : {"", "-", "12x", "1.5"}) EXPECT_FALSE(Integer::parse(bad)) << bad;
}

}  // namespace
}  // namespace predicant::ir

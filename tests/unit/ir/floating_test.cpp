// The host's arithmetic is the reference.
#include "ir/floating.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/random_values.h"

namespace predicant::ir {
namespace {

/// 79 where long double is x87's, and 0 for a format that we do not have.
template <typename Host>
constexpr unsigned width_of = std::numeric_limits<Host>::digits == 24   ? 32
                              : std::numeric_limits<Host>::digits == 53 ? 64
                              : std::numeric_limits<Host>::digits == 64 ? 79
                                                                        : 0;

template <typename Host>
Host to_host(const Integer& pattern) {
  const auto [exponent_bits, fraction_bits] = FloatFormat::of_width(width_of<Host>);
  const int field = static_cast<int>((pattern >> fraction_bits).wrapped(exponent_bits, false).to_int64());
  const Host fraction = std::ldexp(static_cast<Host>(pattern.wrapped(fraction_bits, false).to_int64()),
                                   -static_cast<int>(fraction_bits));
  const int bias = (1 << (exponent_bits - 1)) - 1;
  Host magnitude = field == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, field - bias);
  if (field == 2 * bias + 1 && fraction != 0) magnitude = NAN;
  return pattern.bit(width_of<Host> - 1) ? -magnitude : magnitude;
}

template <typename Host>
Integer apply_as(Op op, const std::vector<Integer>& operands, unsigned parameter = 0) {
  const Node node{.op = op, .type = Type::floating(width_of<Host>), .value = parameter};
  Integer result = apply_float_in_software(node, operands);
  EXPECT_TRUE(apply_float(node, operands) == result) << "operator " << static_cast<int>(op);
  return result;
}

template <typename Host>
void expect_float(Host wanted, Op op, const std::vector<Integer>& operands, unsigned parameter = 0) {
  const Host found = to_host<Host>(apply_as<Host>(op, operands, parameter));
  const bool same = std::isnan(wanted) ? std::isnan(found) && !std::signbit(found)
                                       : found == wanted && std::signbit(found) == std::signbit(wanted);
  EXPECT_TRUE(same) << "operator " << static_cast<int>(op) << " on " << operands.front().to_string(16) << ", "
                    << operands.back().to_string(16) << " gives " << found << ", not " << wanted;
}

template <typename Host>
class Floating : public ::testing::Test {
 protected:
  void SetUp() override {
    if (width_of<Host> == 0) GTEST_SKIP() << "the host's long double is not x87's";
  }
  Integer any() { return random.of(Type::floating(width_of<Host>)); }

  testing::RandomValues random{1};
};

using HostTypes = ::testing::Types<float, double, long double>;
TYPED_TEST_SUITE(Floating, HostTypes);

TYPED_TEST(Floating, ArithmeticAndComparisons) {
  for (unsigned i = 0; i < testing::scaled(3000) && !this->HasFailure(); ++i) {
    const Integer x = this->any(), y = this->any();
    const auto a = to_host<TypeParam>(x), b = to_host<TypeParam>(y);
    expect_float(a + b, Op::FloatAdd, {x, y});
    expect_float(a * b, Op::FloatMultiply, {x, y});
    expect_float(a / b, Op::FloatDivide, {x, y});
    expect_float(std::sqrt(a), Op::FloatSqrt, {x});
    EXPECT_EQ(a < b, apply_as<TypeParam>(Op::FloatLess, {x, y}) == 1);
    EXPECT_EQ(a == b, apply_as<TypeParam>(Op::FloatEqual, {x, y}) == 1);
  }
}

TYPED_TEST(Floating, RoundingAndConversions) {
  for (unsigned i = 0; i < testing::scaled(3000) && !this->HasFailure(); ++i) {
    const Integer x = this->any();
    const auto a = to_host<TypeParam>(x);
    const std::vector in_each_rounding{std::nearbyint(a), std::round(a), std::ceil(a), std::floor(a),
                                       std::trunc(a)};
    for (unsigned mode = 0; mode < in_each_rounding.size(); ++mode)
      expect_float(in_each_rounding[mode], Op::FloatRound, {x}, mode);
    expect_float(static_cast<float>(a), Op::FloatConvert, {x}, width_of<TypeParam>);
    expect_float(static_cast<double>(a), Op::FloatConvert, {x}, width_of<TypeParam>);
    EXPECT_EQ(std::abs(a) < 0x1p31 ? static_cast<int64_t>(a) : 0,
              apply_as<TypeParam>(Op::FloatToInt, {x}, 31).to_int64());
    const Integer whole = this->random.of(Type::integer(64, true));
    expect_float(static_cast<TypeParam>(whole.to_int64()), Op::IntToFloat, {whole});
  }
}

TEST(FloatToString, ReadsBack) {
  testing::RandomValues random(2);
  for (int i = 0; i < 500; ++i) {
    const Integer pattern = random.of(Type::floating(64));
    const std::string text = float_to_string(pattern, Type::floating(64));
    if (text != "NAN") EXPECT_EQ(std::strtod(text.c_str(), nullptr), to_host<double>(pattern)) << text;
  }
}

TEST(FloatToString, IsShortestAndAConstantOfC) {
  const std::vector<std::pair<uint32_t, std::string>> cases{
      {0x3dcccccd, "0.1"},   {0x3f800000, "1.0"},          {0x80000000, "-0.0"},      {0x42c80000, "100.0"},
      {0x00000001, "1e-45"}, {0x7f7fffff, "3.4028235e38"}, {0xff800000, "-INFINITY"}, {0x7fc00001, "NAN"}};
  for (const auto& [pattern, text] : cases) EXPECT_EQ(float_to_string(pattern, Type::floating(32)), text);
}

}  // namespace
}  // namespace predicant::ir

#include "ir/linear.h"

#include <gtest/gtest.h>

#include "ir/build.h"

namespace predicant::ir {
namespace {

class LinearForms : public ::testing::Test {
 protected:
  Expr x = make_symbol("x", Type::integer(32, true));
  Expr y = make_symbol_like(x);
  Expr z = make_symbol_like(x);
};

TEST_F(LinearForms, OpenASumAndCloseItAgain) {
  const Expr sum = number(6) * z - number(4) * x + number(7);
  const Linear linear = Linear::of(sum);
  EXPECT_TRUE(linear.constant == 7);
  EXPECT_TRUE(linear.terms == (decltype(linear.terms){{x, -4}, {z, 6}}));
  EXPECT_TRUE(linear.coefficient(z) == 6 && linear.coefficient(y) == 0);
  EXPECT_TRUE(linear.content() == 2);
  for (const Expr expr : {sum, x, x * y, number(-3)}) EXPECT_TRUE(Linear::of(expr).to_expr() == expr);
  EXPECT_TRUE(Linear::of(number(5)).content() == 0);
}

TEST_F(LinearForms, AddingKeepsTheOrderAndDropsZeros) {
  Linear linear = Linear::of(number(2) * y + z + number(1));
  linear.add(Linear::of(x + y + number(4)), -2);
  EXPECT_TRUE(linear.constant == -7);
  EXPECT_TRUE(linear.terms == (decltype(linear.terms){{x, -2}, {z, 1}}));
  linear.add(Linear::of(y), 0);
  EXPECT_EQ(linear.terms.size(), 2U);
}

TEST_F(LinearForms, FlatteningOpensEachSharedSumOnce) {
  // As a tree, this sum would have more than 2^60 leaves.
  std::vector<Expr> symbols;
  Expr a = x, b = y;
  for (int i = 0; i < 20; ++i) a = a + symbols.emplace_back(make_symbol_like(x));
  Integer in_a = 1, in_b = 0;
  for (int i = 0; i < 100; ++i) {
    b = std::exchange(a, a + b + make_symbol_like(x));
    in_b = std::exchange(in_a, in_a + in_b);
  }
  ASSERT_LT(Linear::of(a).terms.size(), 20U);
  const Linear flat = Linear::flattened(a + number(3));
  EXPECT_EQ(flat.terms.size(), 122U);
  EXPECT_TRUE(flat.constant == 3);
  for (const Expr symbol : symbols) EXPECT_TRUE(flat.coefficient(symbol) == in_a);
}

}  // namespace
}  // namespace predicant::ir

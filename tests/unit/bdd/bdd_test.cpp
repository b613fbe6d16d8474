#include "bdd/bdd.h"

#include <gtest/gtest.h>

#include <random>

namespace predicant::bdd {
namespace {

constexpr unsigned variable_count = 5;

Bdd v(unsigned index) {
  return Bdd::variable(index);
}

/// The function whose value in row r is bit r of the table.
Bdd from_table(uint32_t table) {
  Bdd function;
  for (unsigned row = 0; row < 1U << variable_count; ++row) {
    Bdd::Cube cube;
    for (unsigned i = 0; i < variable_count; ++i) cube.emplace_back(i, (row >> i) % 2 == 1);
    if ((table >> row) % 2 == 1) function |= Bdd::cube(cube);
  }
  return function;
}

Bdd sum_of(const std::vector<Bdd::Cube>& cubes) {
  Bdd sum;
  for (const Bdd::Cube& cube : cubes) sum |= Bdd::cube(cube);
  return sum;
}

TEST(Bdd, ConstantsNeedNoTable) {
  const Bdd yes = Bdd::constant(true);
  EXPECT_TRUE((yes & (!yes)).is_false());
  EXPECT_TRUE((Bdd() ^ yes).is_true());
  EXPECT_TRUE(Bdd().implies(yes));
  EXPECT_TRUE(yes.support().empty());
  EXPECT_TRUE(Bdd().cover().empty());
  EXPECT_EQ(yes.cover(), std::vector<Bdd::Cube>(1));
}

TEST(Bdd, OperatorsAgreeWithTruthTables) {
  std::mt19937 random(1);
  for (int i = 0; i < 100; ++i) {
    const uint32_t a = random(), b = random(), c = random();
    EXPECT_EQ(from_table(a) & from_table(b), from_table(a & b));
    EXPECT_EQ(from_table(a) | from_table(b), from_table(a | b));
    EXPECT_EQ(from_table(a) ^ !from_table(b), from_table(a ^ ~b));
    EXPECT_EQ(Bdd::ite(from_table(a), from_table(b), from_table(c)), from_table((a & b) | (~a & c)));
    EXPECT_TRUE(from_table(a & b).implies(from_table(a)));
    EXPECT_EQ(from_table(a).implies(from_table(b)), (a & ~b) == 0);
    EXPECT_EQ(from_table(a).simplify(from_table(b)) & from_table(b), from_table(a & b));
  }
}

TEST(Bdd, ShowsItsStructure) {
  const Bdd function = Bdd::ite(v(1), v(4), v(7));
  EXPECT_EQ(function.top_variable(), 1U);
  EXPECT_EQ(function.high(), v(4));
  EXPECT_EQ(function.low(), v(7));
  EXPECT_EQ(function.node_count(), 3U);
  EXPECT_EQ(function.support(), (std::vector<unsigned>{1, 4, 7}));
}

TEST(Bdd, QuantifiesRenamesAndRestricts) {
  const std::vector<unsigned> middle{1};
  EXPECT_EQ((v(0) & v(1)).exists(middle), v(0));
  EXPECT_EQ(v(0).exists({}), v(0));
  EXPECT_EQ((v(0) ^ v(1)).and_exists(v(1) ^ v(2), middle), !(v(0) ^ v(2)));
  EXPECT_EQ((v(0) ^ v(1)).restrict({{1, false}}), v(0));
  using Pairs = std::vector<std::pair<unsigned, unsigned>>;
  EXPECT_EQ((v(0) & !v(1)).rename(Pairs{{0, 1}, {1, 0}}), v(1) & !v(0));
  EXPECT_TRUE((v(0) & !v(1)).rename(Pairs{{0, 1}}).is_false());
  EXPECT_EQ(v(0).rename(Pairs{{0, 900}}).top_variable(), 900U);
}

TEST(Bdd, CoverIsIrredundantWithinTheCareSet) {
  std::mt19937 random(2);
  for (int i = 0; i < 100; ++i) {
    const Bdd function = from_table(random());
    const Bdd care = i % 2 == 0 ? Bdd::constant(true) : from_table(random());
    const std::vector<Bdd::Cube> cubes = function.cover(care);
    ASSERT_EQ(sum_of(cubes) & care, function & care);
    for (size_t c = 0; c < cubes.size(); ++c) {
      for (size_t literal = 0; literal <= cubes[c].size(); ++literal) {
        std::vector<Bdd::Cube> smaller = cubes;
        if (literal < cubes[c].size()) {
          smaller[c].erase(smaller[c].begin() + literal);
        } else {
          smaller.erase(smaller.begin() + c);
        }
        EXPECT_NE(sum_of(smaller) & care, function & care);
      }
    }
  }
}

TEST(Bdd, KeepsLiveFunctionsWhileTheTableGrows) {
  const Bdd kept = from_table(0xdeadbeef);
  constexpr unsigned width = 15;
  Bdd halves_equal = Bdd::constant(true);
  for (unsigned i = 0; i < width; ++i) halves_equal &= !(v(i) ^ v(200 * (i + 1)));
  EXPECT_EQ(halves_equal.node_count(), 3 * (1U << width) - 3);
  EXPECT_EQ(kept, from_table(0xdeadbeef));
}

}  // namespace
}  // namespace predicant::bdd

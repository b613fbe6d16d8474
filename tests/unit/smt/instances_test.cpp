#include "smt/instances.h"

#include <gtest/gtest.h>

#include <random>

#include "ir/build.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::number;

constexpr ir::Type word = ir::Type::integer(32, true);

class Instances : public ::testing::Test {
 protected:
  static Expr array(const char* name) {
    return ir::make_variable({.name = name, .type = word, .is_array = true});
  }
  static Expr at(Expr cells, Expr index) { return ir::select(cells, number(4) * index); }
  Expr in_range(Expr index) const { return ir::less_equal(number(0), index) && ir::less(index, n); }
  Expr keeps(Expr from, Expr to) const {
    return ir::for_all(
        k, ir::implies(in_range(k), ir::exists(l, in_range(l) && ir::equal(at(to, l), at(from, k)))));
  }
  static Answer answer(Expr formula) { return make_instantiating_solver()->check(std::span(&formula, 1)); }

  Expr k = ir::make_integer_symbol("k"), l = ir::make_integer_symbol("l");
  Expr n = ir::make_symbol("n", word), i = ir::make_symbol("i", word), j = ir::make_symbol("j", word);
  Expr a = array("a"), b = array("b"), c = array("c");
};

TEST_F(Instances, ASwapKeepsEveryElementAndAnOverwriteDoesNot) {
  const Expr overwritten = ir::store(b, number(4) * i, at(b, j));
  const Expr swapped = ir::store(overwritten, number(4) * j, at(b, i));
  const Expr premise = keeps(a, b) && in_range(i) && in_range(j);
  EXPECT_EQ(answer(premise && !keeps(a, swapped)), Answer::Unsat);
  EXPECT_EQ(answer(premise && !keeps(a, overwritten)), Answer::Sat);
}

TEST_F(Instances, WitnessesChain) {
  EXPECT_EQ(answer(keeps(a, b) && keeps(b, c) && !keeps(a, c)), Answer::Unsat);
  EXPECT_EQ(answer(keeps(a, b) && keeps(b, c) && !keeps(c, a)), Answer::Sat);
}

TEST_F(Instances, ABoundVariableHasNoGreatestValue) {
  EXPECT_EQ(answer(!ir::for_all(k, ir::less(k, number(ir::Integer::power_of_two(300))))), Answer::Sat);
}

TEST_F(Instances, AQuantifierInsideAnInstanceCapturesNothing) {
  const Expr flag = ir::make_symbol("flag", word);
  const Expr all_zero = ir::for_all(k, ir::equal(at(a, k), number(0)));
  const Expr nested =
      ir::substitute(ir::for_all(k, ir::equal(at(b, k), flag)), flag, ir::zero_or_one(all_zero));
  EXPECT_EQ(answer(nested && ir::equal(at(a, i), number(0)) && ir::equal(at(b, i), number(0))), Answer::Sat);
  EXPECT_EQ(answer(nested && all_zero && ir::equal(at(b, i), number(0))), Answer::Unsat);
}

/// Each random formula comes with a twin in which the quantifiers, all over 0 .. 2, are written out.
TEST_F(Instances, UnsatIsNeverWrong) {
  std::mt19937 random(7);
  const std::function<std::pair<Expr, Expr>(std::vector<Expr>, int)> formula = [&](std::vector<Expr> indices,
                                                                                   int depth) {
    const auto pick = [&] {
      return indices[indices.size() - 1 - random() % 2] + number(random() % 4 == 0 ? 1 : 0);
    };
    if (depth == 0) {
      const Expr left = at(a, pick());
      const Expr right = random() % 2 == 0 ? at(a, pick()) : number(0);
      const Expr atom = random() % 2 == 0 ? ir::less(left, right) : ir::less_equal(right, left);
      return std::pair(atom, atom);
    }
    const Expr bound = ir::make_integer_symbol("k");
    const auto kind = random() % 4;
    if (kind < 2) indices.push_back(bound);
    const auto [first, first_twin] = formula(indices, depth - 1);
    if (kind >= 2) {
      const auto [second, second_twin] = formula(indices, depth - 1);
      return kind == 2 ? std::pair(first && second, first_twin && second_twin)
                       : std::pair(ir::equal(first, second), ir::equal(first_twin, second_twin));
    }
    const Expr range = ir::less_equal(number(0), bound) && ir::less_equal(bound, number(2));
    std::vector<Expr> cases;
    for (const int value : {0, 1, 2}) cases.push_back(ir::substitute(first_twin, bound, number(value)));
    return kind == 0 ? std::pair(ir::for_all(bound, ir::implies(range, first)), ir::all_of(cases))
                     : std::pair(ir::exists(bound, range && first), ir::any_of(cases));
  };
  int refuted = 0;
  for (int round = 0; round < 150; ++round) {
    const auto [first, first_twin] = formula({number(0), number(1)}, 3);
    const auto [second, second_twin] = formula({number(1), number(2)}, 2);
    if (answer(first && second) != Answer::Unsat) continue;
    refuted += ir::is_quantified(first && second) ? 1 : 0;
    EXPECT_EQ(answer(first_twin && second_twin), Answer::Unsat) << round;
  }
  EXPECT_GT(refuted, 5);
}

}  // namespace
}  // namespace predicant::smt

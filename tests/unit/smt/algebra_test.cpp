#include <gtest/gtest.h>

#include <random>

#include "ir/build.h"
#include "smt/algebra/algebraic_solver.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::number;

Answer ask(Expr formula) {
  const auto solver = make_algebraic_solver(Effort::Algebra);
  solver->add(formula);
  return solver->check({});
}

TEST(Algebra, KeepsAPolynomialInvariant) {
  const ir::Type wide = ir::Type::integer(64, true);
  const Expr n = ir::make_symbol("n", wide), sum = ir::make_symbol("sum", wide);
  const auto invariant = [](Expr count, Expr total) {
    return equal(number(6) * total, count * (count + number(1)) * (number(2) * count + number(1)));
  };
  const Expr next = n + number(1);
  EXPECT_EQ(ask(invariant(n, sum) && !invariant(next, sum + next * next)), Answer::Unsat);
  EXPECT_NE(ask(invariant(n, sum) && !invariant(next, sum + n * n)), Answer::Unsat);
}

TEST(Algebra, CancelsOnlyOddFactorsUnderAModulus) {
  const ir::Type word = ir::Type::integer(32, false);
  const Expr x = ir::make_symbol("x", word), y = ir::make_symbol("y", word), z = ir::make_symbol("z", word);
  const auto vanishes = [&](Expr term) { return equal(wrap(term, word), number(0)); };
  EXPECT_EQ(ask(vanishes(number(3) * (x * y - z)) && !vanishes(x * x * y - x * z)), Answer::Unsat);
  EXPECT_NE(ask(vanishes(number(2) * (x * y - z)) && !vanishes(x * x * y - x * z)), Answer::Unsat);
}

/// Formulas that hold at a chosen point, with division by zero, negative operands and wrap-around among them.
TEST(Algebra, NeverRefutesAFormulaThatHasAModel) {
  std::mt19937 random;
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 150; ++trial) {
    ir::Valuation point;
    std::vector<Expr> terms;
    for (const char* name : {"x", "y", "z"}) {
      const ir::Type type = ir::Type::integer(6, below(2) == 0);
      terms.push_back(ir::make_symbol(name, type));
      point.set(terms.back(), below(3) == 0 ? ir::Integer(below(2)) : type.min() + below(64));
    }
    const auto any_term = [&] { return terms[below(static_cast<int>(terms.size()))]; };
    for (int i = 0; i < 6; ++i) {
      const Expr a = any_term(), b = any_term();
      const std::vector<Expr> choices{a * b,
                                      a * b + any_term(),
                                      number(below(9) - 4) * a + b,
                                      divide(a, b),
                                      remainder(a, b),
                                      divide(a, number(below(9) - 4)),
                                      floor_divide(a, 2 + below(4)),
                                      wrap(a * b, ir::Type::integer(5 + below(3), below(2) == 0)),
                                      ite(less(a, b), a, b * b)};
      terms.push_back(choices[below(static_cast<int>(choices.size()))]);
    }
    std::vector<Expr> facts;
    for (int i = 0; i < 5; ++i) {
      const Expr first = any_term(), term = first - any_term(), value = number(point(term));
      const std::vector<Expr> choices{equal(term, value), equal(term, value), less_equal(term, value),
                                      !equal(term, value + number(1))};
      facts.push_back(choices[below(4)]);
    }
    const auto solver = make_algebraic_solver(Effort::Algebra);
    solver->set_time_limit(std::chrono::milliseconds(100));
    EXPECT_NE(solver->check(facts), Answer::Unsat) << trial;
  }
}

}  // namespace
}  // namespace predicant::smt

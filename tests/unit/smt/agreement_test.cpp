// Each encoding must give random terms the values that their definitions do.
#include <gtest/gtest.h>

#include "ir/walk.h"
#include "smt/solver.h"
#include "support/random_expressions.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using testing::Sample;

Expr has_value(Expr term, const ir::Integer& value) {
  return ir::equal(term, term.sort() == ir::Sort::Bool ? ir::boolean(value == 1) : ir::number(value));
}

/// Formulas that fix each variable and cell that the term reads.
std::vector<Expr> pin(Expr term, ir::Valuation state) {
  std::vector<Expr> pins;
  for (const Expr node : ir::nodes_of(term)) {
    if ((node.is(ir::Op::Variable) || node.is(ir::Op::Select)) && node.sort() != ir::Sort::Array) {
      pins.push_back(has_value(node, state(node)));
    }
  }
  return pins;
}

struct Tally {
  unsigned decided = 0;
  unsigned undecided = 0;
};

/// The right value is possible, in a model that shows it, and in an exact encoding no other is.
void expect_value(Solver& solver, Expr term, const ir::Valuation& state, const ir::Integer& value,
                  Tally& tally) {
  const std::vector<Expr> pins = pin(term, state);
  for (const bool right : {true, false}) {
    std::vector<Expr> assumptions = pins;
    assumptions.push_back(right ? has_value(term, value) : !has_value(term, value));
    const Answer answer = solver.check(assumptions);
    ++(answer == Answer::Unknown ? tally.undecided : tally.decided);
    if (right || solver.exact()) ASSERT_NE(answer, right ? Answer::Unsat : Answer::Sat);
    if (answer != Answer::Sat) continue;
    ir::Valuation model = solver.model();
    for (const Expr assumption : assumptions) ASSERT_TRUE(model.holds(assumption));
  }
}

void expect_agreement(Encoding encoding, unsigned seeds, bool with_floats, int terms, size_t states) {
  Tally tally;
  for (unsigned seed = 0; seed < testing::scaled(seeds); ++seed) {
    testing::RandomExpressions generator(seed, with_floats);
    std::unique_ptr<Solver> solver;
    for (int i = 0; i < terms; ++i) {
      if (!solver || !solver->exact() || i % 4 == 0) solver = make_solver(encoding);
      solver->set_time_limit(std::chrono::milliseconds(200));
      const Sample sample = generator.next();
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + sample.text);
      for (size_t s = 0; s < states; ++s) {
        ASSERT_NO_FATAL_FAILURE(
            expect_value(*solver, sample.expr, generator.state(s), sample.values[s], tally));
      }
    }
  }
  EXPECT_GT(tally.decided, 5 * tally.undecided);
}

TEST(Agreement, SatOnIntegers) {
  expect_agreement(Encoding::Sat, 60, false, 30, 3);
}

TEST(Agreement, SatOnFloats) {
  expect_agreement(Encoding::Sat, 10, true, 12, 3);
}

TEST(Agreement, IntegersOnIntegers) {
  expect_agreement(Encoding::Integers, 20, false, 24, 2);
}

TEST(Agreement, IntegersOnFloats) {
  expect_agreement(Encoding::Integers, 10, true, 12, 2);
}

TEST(Agreement, BitVectorsOnIntegers) {
  expect_agreement(Encoding::BitVectors, 10, false, 16, 1);
}

TEST(Agreement, BitVectorsOnFloats) {
  expect_agreement(Encoding::BitVectors, 4, true, 8, 1);
}

}  // namespace
}  // namespace predicant::smt

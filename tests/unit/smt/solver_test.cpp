#include "smt/solver.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "ir/build.h"

namespace predicant::smt {
namespace {

using ir::equal;
using ir::Expr;
using ir::less;
using ir::number;
using ir::Type;

Expr flag() {
  return ir::make_symbol("p", Type::boolean());
}

/// One pigeon more than there are holes: far too hard for any of our solvers.
Expr pigeons_fit() {
  constexpr int holes = 16;
  std::vector<Expr> rules;
  std::vector<Expr> taken(holes, ir::boolean(false));
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    std::vector<Expr> places;
    for (Expr& hole : taken) {
      rules.push_back(!(hole && places.emplace_back(flag())));
      hole = hole || places.back();
    }
    rules.push_back(ir::any_of(places));
  }
  return ir::all_of(rules);
}

class EachEncoding : public ::testing::TestWithParam<Encoding> {
 protected:
  Answer check(const std::vector<Expr>& assumptions) { return solver->check(assumptions); }

  std::unique_ptr<Solver> solver = make_solver(GetParam());
  Expr x = ir::make_symbol("x", Type::integer(32, true));
  Expr y = ir::make_symbol_like(x);
  Expr z = ir::make_symbol_like(x);
};

INSTANTIATE_TEST_SUITE_P(Solver, EachEncoding,
                         ::testing::Values(Encoding::Integers, Encoding::BitVectors, Encoding::Sat));

TEST_P(EachEncoding, KeepsAssertionsAndForgetsAssumptions) {
  const uint64_t before = query_count();
  EXPECT_EQ(check({}), Answer::Sat);
  solver->add(less(x, y));
  EXPECT_EQ(check({less(y, x)}), Answer::Unsat);
  EXPECT_EQ(check({less(y, z)}), Answer::Sat);
  solver->add(less(y, z) && less(z, x));
  EXPECT_EQ(check({}), Answer::Unsat);
  EXPECT_EQ(check({flag()}), Answer::Unsat);
  EXPECT_EQ(query_count(), before + 5);
}

TEST_P(EachEncoding, CoreLeavesOutWhatIsUnrelated) {
  const Expr p = flag();
  solver->add(ir::implies(p, less(x, number(0))));
  ASSERT_EQ(check({less(y, z), p, ir::boolean(true), less(number(5), x), p}), Answer::Unsat);
  const std::vector<Expr> core = solver->core();
  EXPECT_EQ(std::ranges::count(core, less(y, z)), 0);
  EXPECT_EQ(check(core), Answer::Unsat);
  ASSERT_EQ(check({p, ir::boolean(false)}), Answer::Unsat);
  EXPECT_EQ(solver->core(), std::vector{ir::boolean(false)});
  ASSERT_EQ(check({less(y, z), !less(y, z)}), Answer::Unsat);
  EXPECT_EQ(solver->core().size(), 2U);
}

TEST_P(EachEncoding, EnumeratesTheValuesOfObservedFormulas) {
  const std::vector<Expr> predicates{less(x, y), less(y, z), less(x, z)};
  for (const Expr predicate : predicates) solver->observe(predicate);
  int models = 0;
  for (; check({}) == Answer::Sat && models < 8; ++models) {
    std::vector<Expr> cube;
    for (const Expr predicate : predicates) cube.push_back(solver->holds(predicate) ? predicate : !predicate);
    EXPECT_TRUE(solver->model().holds(ir::all_of(cube)));
    solver->add(!ir::all_of(cube));
  }
  EXPECT_EQ(models, 6);
}

TEST_P(EachEncoding, WrapsAround) {
  ASSERT_EQ(check({less(ir::wrap(x + number(1), x.type()), x)}), Answer::Sat);
  EXPECT_TRUE(solver->model()(x) == x.type().max());
  EXPECT_TRUE(solver->exact());
}

TEST_P(EachEncoding, ReadsOfOneCellAgree) {
  const Expr array = ir::make_variable({.name = "a", .type = Type::integer(8, false), .is_array = true});
  const auto at = [&](Expr index) { return ir::select(array, index); };
  for (int i = 0; i < 10; ++i) solver->add(equal(at(number(i)), number(2 * i)));
  solver->add(less(number(-1), x) && less(x, number(5)));
  EXPECT_EQ(check({equal(at(x), number(3))}), Answer::Unsat);
  EXPECT_EQ(check({equal(y, z), less(at(y), at(z))}), Answer::Unsat);
  const Expr nested = equal(at(at(x)), number(12)) && less(at(y), at(z));
  ASSERT_EQ(check({nested}), Answer::Sat);
  EXPECT_TRUE(solver->model().holds(nested && equal(x, number(3))));
}

TEST_P(EachEncoding, GivesUpAtTheTimeLimitAndGoesOn) {
  solver->add(less(x, y));
  solver->set_time_limit(std::chrono::milliseconds(20));
  EXPECT_EQ(check({pigeons_fit()}), Answer::Unknown);
  solver->set_time_limit({});
  EXPECT_EQ(check({less(y, x)}), Answer::Unsat);
}

TEST_P(EachEncoding, TheTimeLimitHoldsAfterAFork) {
  const Expr hard = pigeons_fit();
  solver->set_time_limit(std::chrono::milliseconds(20));
  ASSERT_EQ(check({hard}), Answer::Unknown);
  const pid_t child = fork();
  if (child == 0) _exit(check({hard}) == Answer::Unknown ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST_P(EachEncoding, TranslatesDeepTerms) {
  Expr deep = flag();
  for (int i = 0; i < 100'000; ++i) deep = i % 2 == 0 ? deep && flag() : deep || flag();
  solver->observe(deep);
  EXPECT_TRUE(solver->exact());
}

TEST(Solver, IntegersSayWhenTheyAreInexact) {
  const Expr x = ir::make_symbol("x", Type::integer(32, false)), y = ir::make_symbol_like(x);
  const std::unique_ptr<Solver> solver = make_solver(Encoding::Integers);
  solver->observe(less(ir::bit_or(x, number(0x0ff0)), ir::shift_left(number(1), y)));
  EXPECT_TRUE(solver->exact());
  EXPECT_EQ(solver->check(std::vector{less(x, ir::bit_and(x, y))}), Answer::Unsat);
  EXPECT_FALSE(solver->exact());
}

TEST(Solver, SatDoesNotTrustAModelOfAnUnboundedTerm) {
  const Expr x = ir::make_symbol("x", Type::integer(64, true));
  Expr power = x;
  while (power.bounds().finite) power = power * power + x;
  const std::unique_ptr<Solver> solver = make_solver(Encoding::Sat);
  EXPECT_EQ(solver->check(std::vector{equal(ir::extract(power, 0, 4), number(0))}), Answer::Sat);
  EXPECT_EQ(solver->check(std::vector{equal(power, number(-7))}), Answer::Unknown);
}

}  // namespace
}  // namespace predicant::smt

#include <gtest/gtest.h>

#include <bit>
#include <unordered_map>

#include "ir/walk.h"
#include "smt/backends.h"
#include "smt/boxes/box_search.h"
#include "support/float_operations.h"
#include "support/random_expressions.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::number;
using ir::Op;
using ir::Type;

bool contains(const Range& range, const Integer& value) {
  const unsigned bits = range.rank_bits;
  if (bits == 0) return range.bounds.low <= value && value <= range.bounds.high;
  const Integer rank = value.bit(bits - 1) ? ~value.wrapped(bits - 1, false) : value;
  return value == value.wrapped(bits, false) && range.bounds.low <= rank && rank <= range.bounds.high;
}

/// A range of the leaf's type that holds the value. For a float it is often one of ranks.
Range around(Expr leaf, const Integer& value, testing::RandomValues& random) {
  const Type type = leaf.type();
  const bool by_rank = type.is_float() && random.one_in(2);
  const auto place = [&](const Integer& of) { return by_rank ? Range::point(of).ranks(type.bits).low : of; };
  const auto other = [&] {
    if (random.one_in(2)) return place(random.of(type));
    return place(std::clamp(value + random.between(-2, 2), type.min(), type.max()));
  };
  const auto [low, high] = std::minmax({place(value), other(), other()});
  if (random.one_in(4)) return Range::point(value);
  return by_rank ? Range::of_ranks({low, high}, type.bits) : Range{{low, high}};
}

void expect_ranges_hold(std::span<const Expr> nodes, ir::Valuation state, testing::RandomValues& random) {
  std::unordered_map<Expr, Range> ranges;
  for (const Expr node : nodes) {
    if (node.sort() == ir::Sort::Array) continue;
    if (node.is(Op::Variable) || node.is(Op::Select)) {
      ranges[node] = around(node, state(node), random);
      continue;
    }
    std::vector<const Range*> operands;
    for (const Expr operand : node.operands()) operands.push_back(&ranges.at(operand));
    ranges[node] = apply_to_ranges(node, operands);
    ASSERT_TRUE(contains(ranges[node], state(node))) << "operator " << static_cast<int>(node.op());
  }
}

TEST(Ranges, HoldTheValuesOfRandomTerms) {
  for (unsigned seed = 0; seed < testing::scaled(400); ++seed) {
    testing::RandomExpressions generator(seed, seed % 2 == 0);
    testing::RandomValues random(seed);
    std::vector<Expr> roots;
    for (int i = 0; i < 40; ++i) roots.push_back(generator.next().expr);
    const std::vector<Expr> nodes = ir::nodes_of(roots);
    for (size_t i = 0; i < 3 * testing::state_count; ++i) {
      ASSERT_NO_FATAL_FAILURE(expect_ranges_hold(nodes, generator.state(i / 3), random)) << "seed " << seed;
    }
  }
}

TEST(Ranges, HoldTheValuesOfFloatOperators) {
  testing::RandomValues random(1);
  for (const unsigned bits : {32, 64, 79}) {
    const Expr x = ir::make_symbol("x", Type::floating(bits)), y = ir::make_symbol_like(x);
    const Expr whole = ir::make_symbol("n", Type::integer(130, true));
    const std::vector<Expr> nodes = ir::nodes_of(testing::float_operations(x, y, whole));
    for (unsigned round = 0; round < testing::scaled(2000); ++round) {
      ir::Valuation state;
      for (const Expr variable : {x, y, whole}) state.set(variable, random.of(variable.type()));
      ASSERT_NO_FATAL_FAILURE(expect_ranges_hold(nodes, state, random));
    }
  }
}

/// Formulas over inputs with a few values each, which both solvers can decide.
std::vector<Expr> narrow_problem(unsigned seed) {
  testing::RandomExpressions generator(seed, seed % 8 == 0);
  std::vector<Expr> formulas;
  for (int i = 0; i < 16; ++i) {
    const testing::Sample sample = generator.next();
    if (i < 13) continue;
    formulas.push_back(
        sample.expr.sort() == ir::Sort::Bool ? sample.expr : ir::less(sample.expr, number(sample.values[0])));
  }
  ir::Valuation state = generator.state(0);
  for (const Expr leaf : ir::nodes_of(formulas)) {
    if (!leaf.is(Op::Variable) || leaf.sort() != ir::Sort::Int) continue;
    formulas.push_back(ir::less_equal(number(state(leaf) - 3), leaf) &&
                       ir::less(leaf, number(state(leaf) + 3)));
  }
  return formulas;
}

TEST(BoxSearch, AgreesWithCircuits) {
  std::map<Answer, unsigned> answers;
  for (unsigned seed = 0; seed < testing::scaled(300); ++seed) {
    const std::vector<Expr> formulas = narrow_problem(seed);
    BoxSearch search(formulas);
    const Answer answer = search.run(Deadline(std::chrono::milliseconds(50)));
    ++answers[answer];
    if (answer == Answer::Sat) ASSERT_TRUE(search.model().holds(ir::all_of(formulas))) << "seed " << seed;
    if (answer != Answer::Unsat) continue;
    std::vector<Expr> core;
    for (size_t i = 0; i < formulas.size(); ++i) {
      if (search.needs(i)) core.push_back(formulas[i]);
    }
    ASSERT_EQ(make_circuit_solver()->check(core), Answer::Unsat) << "seed " << seed;
  }
  EXPECT_GT(answers[Answer::Sat], answers[Answer::Unknown]);
  EXPECT_GT(answers[Answer::Unsat], answers[Answer::Unknown]);
}

TEST(BoxSearch, BoundsAnIteratedMapOnDoubles) {
  const Type type = Type::floating(64);
  const auto constant = [](double value) { return number(std::bit_cast<uint64_t>(value)); };
  const Expr start = ir::make_symbol("x", type);
  Expr x = start;
  for (int i = 0; i < 6; ++i) {
    const Expr rest = ir::float_add(constant(1), ir::float_negate(x, type), type);
    x = ir::float_multiply(constant(2.5), ir::float_multiply(x, rest, type), type);
  }
  const std::unique_ptr<Solver> solver = make_solver(Encoding::Sat);
  solver->add(ir::float_less(constant(0), start, type) && ir::float_less(start, constant(1), type));
  const Expr too_large = ir::float_less(constant(0.626), x, type);
  ASSERT_EQ(solver->check(std::vector{ir::boolean(true), too_large}), Answer::Unsat);
  EXPECT_EQ(solver->core(), std::vector{too_large});
  const Expr large = ir::float_less(constant(0.624), x, type);
  ASSERT_EQ(solver->check(std::vector{large}), Answer::Sat);
  EXPECT_TRUE(solver->holds(large));
  EXPECT_TRUE(solver->model().holds(large));
}

TEST(BoxSearch, LeavesReadsAtUnknownIndicesToTheCircuits) {
  const Type type = Type::integer(16, false);
  const Expr array = ir::make_variable({.name = "a", .type = type, .is_array = true});
  const Expr i = ir::make_symbol("i", type), j = ir::make_symbol_like(i);
  const std::vector formulas{ir::equal(i, number(3)), ir::equal(j, number(3)),
                             ir::less(ir::select(array, i * j), ir::select(array, number(9)))};
  BoxSearch search(formulas);
  EXPECT_EQ(search.run({}), Answer::Unknown);
  EXPECT_TRUE(search.is_stuck());
  EXPECT_EQ(make_solver(Encoding::Sat)->check(formulas), Answer::Unsat);
}

}  // namespace
}  // namespace predicant::smt

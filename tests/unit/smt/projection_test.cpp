// The parts of interpolation, on random linear formulas over a space that is small enough to enumerate.
#include "smt/projection.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "ir/build.h"
#include "ir/walk.h"
#include "smt/farkas.h"
#include "smt/implicant.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::number;

constexpr ir::Type tiny = ir::Type::integer(3, false);
constexpr int values = 8;
constexpr unsigned rounds = 150;

class Interpolation : public ::testing::Test {
 protected:
  using State = std::array<int, 3>;

  int pick(int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); }
  State random_state() { return {pick(0, values - 1), pick(0, values - 1), pick(0, values - 1)}; }

  Expr random_term() {
    const Expr sum = number(pick(-2, 2)) * x + number(pick(-2, 2)) * y + number(pick(-2, 2)) * hidden;
    if (pick(0, 3) == 0) return ir::wrap(sum, tiny);
    return pick(0, 3) == 0 ? ite(less(x, hidden), sum, y) : sum;
  }

  Expr random_atom() {
    const Expr term = random_term();
    return pick(0, 2) == 0 ? equal(term, number(pick(-3, 6))) : less_equal(term, number(pick(-3, 6)));
  }

  ir::Valuation model_of(const State& state) const {
    ir::Valuation model;
    model.set(x, state[0]);
    model.set(y, state[1]);
    model.set(hidden, state[2]);
    return model;
  }

  /// Whether some value of the hidden variable makes the formula hold.
  bool can_hold(Expr formula, int at_x, int at_y) const {
    for (int value = 0; value < values; ++value) {
      if (model_of({at_x, at_y, value}).holds(formula)) return true;
    }
    return false;
  }

  void expect_implies(Expr premise, Expr conclusion) const {
    for (int i = 0; i < values * values; ++i)
      EXPECT_TRUE(!can_hold(premise, i / values, i % values) || can_hold(conclusion, i / values, i % values));
  }

  /// Literals that hold in the model, of a formula that does.
  std::pair<Expr, std::vector<Expr>> random_cube(ir::Valuation& model) {
    const std::array atoms{random_atom(), random_atom(), random_atom()};
    Expr formula = (atoms[0] || !atoms[1]) && atoms[2];
    if (!model.holds(formula)) formula = !formula;
    Implicant implicant(model);
    implicant.justify(formula);
    return {formula, implicant.literals()};
  }

  static Expr variable(const char* name) {
    return ir::make_variable({.name = name, .type = tiny, .role = ir::Variable::Role::Source});
  }

  std::mt19937 random{std::mt19937::default_seed};
  Expr x = variable("x"), y = variable("y"), hidden = ir::make_symbol("hidden", tiny);
};

TEST_F(Interpolation, AnImplicantHoldsInTheModelAndImpliesItsFormula) {
  for (unsigned round = 0; round < rounds; ++round) {
    ir::Valuation model = model_of(random_state());
    const auto [formula, literals] = random_cube(model);
    EXPECT_TRUE(model.holds(ir::all_of(literals)));
    expect_implies(ir::all_of(literals) && !formula, ir::boolean(false));
  }
}

TEST_F(Interpolation, ProjectionsLieOnTheirSideOfTheExactOne) {
  for (unsigned round = 0; round < rounds; ++round) {
    const State state = random_state();
    for (const auto side : {Projection::Side::Inner, Projection::Side::Outer}) {
      ir::Valuation model = model_of(state);
      const std::vector<Expr> literals = random_cube(model).second;
      const Expr projected = ir::all_of(project(literals, model, side).literals);
      EXPECT_EQ(std::ranges::count(ir::variables_of(projected), hidden), 0);
      EXPECT_TRUE(model_of(state).holds(projected));
      if (side == Projection::Side::Inner) expect_implies(projected, ir::all_of(literals));
      if (side == Projection::Side::Outer) expect_implies(ir::all_of(literals), projected);
    }
  }
}

TEST_F(Interpolation, FarkasFoldsTwoBoundsIntoOneRelation) {
  const std::vector constraints{LinearConstraint{number(4) - x}, LinearConstraint{y - number(2)}};
  const auto solver = make_solver(Encoding::Integers);
  const auto weights = farkas_weights(constraints, {equal(x, y)}, *solver);
  ASSERT_TRUE(weights);
  const Expr sum =
      number(weights->at(0)) * constraints[0].term + number(weights->at(1)) * constraints[1].term;
  expect_implies(equal(x, y), less(number(0), sum));
  EXPECT_FALSE(farkas_weights(constraints, {less(y, x)}, *solver));
}

}  // namespace
}  // namespace predicant::smt

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "check/annotations.h"
#include "engines/templates/fixpoints.h"
#include "engines/templates/optimal.h"
#include "ir/holes.h"
#include "ir/quantifier.h"
#include "support/program_writer.h"

namespace predicant::engines::templates {
namespace {

using encode::Anchor;
using ir::Expr;
using ir::number;

constexpr ir::Type word = ir::Type::integer(32, true);

/// The program sets a[1, n) to 0, and claims that.
class ClearingLoop : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  ClearingLoop() {
    const ir::Site before = add(ir::Assign{i, number(1)});
    loop(ir::less(i, n), [&] {
      add(ir::Assign{a, ir::store(a, i, number(0))});
      add(ir::Assign{i, i + number(1)});
    });
    fail_if(ir::less(number(0), j) && ir::less(j, n) && ir::nonzero(ir::select(a, j)));
    head = {Anchor::Kind::Loop, {0, program.at(before).edges[0].target}};
    obligations = std::get<0>(encode::obligations_of(program, {}));
  }

  /// `\forall k; hole ==> hole`, with some of the predicates that might fit.
  Expr random_template() {
    const Expr cell = ir::select(a, k);
    std::vector<Expr> guards{ir::less(number(0), k), ir::less_equal(number(0), k), ir::less(k, i),
                             ir::less_equal(k, i), ir::less(k, n)};
    std::vector<Expr> facts{ir::less_equal(cell, number(0)), ir::less_equal(number(0), cell),
                            ir::less(cell, n)};
    for (std::vector<Expr>* predicates : {&guards, &facts})
      std::erase_if(*predicates, [&](Expr) { return random() % 4 == 0; });
    return ir::for_all(k, ir::implies(ir::hole(guards), ir::hole(facts)));
  }
  System system_for(Expr formula) const {
    return {obligations, {{head, {formula}}}, std::chrono::seconds(30)};
  }

  template <typename Set>
  static std::vector<Set> subsets_of(const Set& all) {
    std::vector<Set> subsets(1);
    for (const auto& element : all) {
      for (size_t count = subsets.size(), index = 0; index < count; ++index) {
        Set larger = subsets[index];
        larger.insert(element);
        subsets.push_back(std::move(larger));
      }
    }
    return subsets;
  }

  Expr i = global("i", word), j = global("j", word), n = global("n", word), a = array("a", word);
  Expr k = ir::make_integer_symbol("k");
  Anchor head;
  std::vector<encode::Obligation> obligations;
  std::mt19937 random{3};
};

TEST_F(ClearingLoop, PolarityFollowsTheConnectives) {
  const Expr hole = ir::hole({ir::less(i, n)});
  const auto is_negative = [](Expr formula) {
    return ir::strengthening_literals(formula).value().at(0).is(ir::Op::Not);
  };
  const Expr cell = ir::nonzero(ir::select(a, k));
  EXPECT_FALSE(is_negative(ir::exists(k, hole && cell)));
  EXPECT_TRUE(is_negative(ir::for_all(k, ir::implies(hole, cell))));
  EXPECT_FALSE(is_negative(ir::implies(ir::implies(hole, ir::nonzero(i)), ir::nonzero(j))));
  EXPECT_FALSE(ir::strengthening_literals(ir::equal(hole, ir::nonzero(j))).has_value());
}

TEST_F(ClearingLoop, TheOptimalSolutionsAreTheMinimalOnes) {
  size_t found = 0;
  for (int round = 0; round < 6; ++round) {
    const Expr formula = random_template();
    System system = system_for(formula);
    System reference = system_for(formula);
    for (size_t condition = 0; condition < system.condition_count(); ++condition) {
      Helps open;
      for (const Choice choice : system.goal_choices(condition)) open.insert({choice, true});
      for (const Choice choice : system.premise_choices(condition)) {
        if (open.size() < 9) open.insert({choice, false});
      }
      std::set<Helps> expected, actual;
      for (const Helps& helps : subsets_of(open)) {
        const auto is_below = [&](const Helps& other) { return std::ranges::includes(helps, other); };
        if (std::ranges::none_of(expected, is_below) && reference.prove(condition, helps))
          expected.insert(helps);
      }
      OptimalSolutions optimal(system, condition, {}, open);
      while (const std::optional<Helps> helps = optimal.next()) actual.insert(*helps);
      EXPECT_TRUE(actual == expected) << round << " " << condition;
      found += actual.size();
    }
  }
  EXPECT_GT(found, 20U);
}

TEST_F(ClearingLoop, EachFixpointFindsASolutionJustIfThereIsOne) {
  std::set<bool> seen;
  for (int round = 0; round < 12; ++round) {
    const Expr formula = random_template();
    System reference = system_for(formula);
    Solution all;
    while (all.size() < reference.choice_count()) all.insert(all.size());
    const bool exists = std::ranges::any_of(subsets_of(all), [&](const Solution& solution) {
      for (size_t condition = 0; condition < reference.condition_count(); ++condition) {
        if (!reference.holds(condition, solution)) return false;
      }
      return true;
    });
    seen.insert(exists);
    for (const int algorithm : {0, 1, 2}) {
      System system = system_for(formula);
      const Outcome outcome = algorithm == 0   ? least_fixpoint(system)
                              : algorithm == 1 ? greatest_fixpoint(system)
                                               : constraint_fixpoint(system);
      ASSERT_EQ(outcome.solution.has_value(), exists) << round << " " << algorithm;
      if (!outcome.solution) continue;
      EXPECT_EQ(check::check_annotations(program, {{}, system.formulas(*outcome.solution)}).reason, "");
    }
  }
  EXPECT_EQ(seen.size(), 2U);
}

}  // namespace
}  // namespace predicant::engines::templates

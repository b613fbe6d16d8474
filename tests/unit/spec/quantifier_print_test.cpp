#include <gtest/gtest.h>

#include <random>

#include "ir/build.h"
#include "ir/clauses.h"
#include "ir/print.h"
#include "ir/quantifier.h"
#include "ir/walk.h"
#include "spec/expression_parser.h"
#include "support/program_writer.h"

namespace predicant::ir {
namespace {

class Quantifiers : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  static constexpr Type int_type = Type::integer(32, true);

  Expr at(Expr index) const { return select(a, index); }
  static Expr within(Expr low, Expr index, Expr end) { return less_equal(low, index) && less(index, end); }
  std::string printed(Expr formula) const { return to_c(formula, program, 0); }

  Expr a =
      program.add_variable({.name = "a", .type = int_type, .is_array = true, .role = Variable::Role::Source});
  Expr i = global("i", int_type);
  Expr n = global("n", int_type);
  Expr x = make_integer_symbol("x");
  Expr y = make_integer_symbol("y");
  Expr zero = number(0);
  Expr one = number(1);
};

TEST_F(Quantifiers, BoundsBecomeThePremiseAndFormChains) {
  EXPECT_EQ(printed(for_all(x, implies(within(zero, x, n - one), less_equal(at(x), at(x + one))))),
            "\\forall integer k; 0 <= k < n - 1 ==> a[k] <= a[k + 1]");
  const Expr ordered = within(zero, x, i) && within(x + one, y, n);
  EXPECT_EQ(printed(for_all(x, for_all(y, implies(ordered, less_equal(at(x), at(y)))))),
            "\\forall integer k, l; 0 <= k < l < n && k < i ==> a[k] <= a[l]");
  EXPECT_EQ(printed(for_all(x, implies(less(i + one, x) && less_equal(x, n), !equal(at(x), zero)))),
            "\\forall integer k; i + 1 < k <= n ==> a[k] != 0");
}

TEST_F(Quantifiers, ANegatedUniversalIsAnExistential) {
  const Expr found = exists(y, within(zero, y, i) && equal(at(x), at(y)));
  EXPECT_EQ(printed(for_all(x, implies(within(zero, x, n), found))),
            "\\forall integer k; 0 <= k < n ==> \\exists integer l; 0 <= l < i && a[k] == a[l]");
  EXPECT_EQ(printed(less(i, n) && exists(x, equal(at(x), zero))), "i < n && (\\exists integer k; a[k] == 0)");
}

TEST_F(Quantifiers, BoundNamesHideNoVariable) {
  const Expr k = global("k", int_type);
  EXPECT_EQ(printed(for_all(x, implies(less(x, k), equal(at(x), zero)))),
            "\\forall integer l; l < k ==> a[l] == 0");
}

TEST_F(Quantifiers, ClausesKeepARangeTogether) {
  const Expr formula = for_all(x, equal(at(x), zero)) && less_equal(zero, i) && less_equal(i, n);
  EXPECT_EQ(to_clauses(formula, program, 0, 0, ClausePlace::Loop),
            (std::vector<std::string>{"0 <= i <= n", "\\forall integer k; a[k] == 0"}));
}

/// Chains and premises regroup a formula, so this compares flat forms.
Expr flat(Expr formula) {
  return Rewriter([](Expr node, std::span<const Expr> operands) {
    if (node.sort() != Sort::Bool) return Expr();
    const Expr whole = rebuild(node, operands);
    if (conjuncts_of(whole).size() > 1) return all_of(conjuncts_of(whole));
    return disjuncts_of(whole).size() > 1 ? !all_of(conjuncts_of(!whole)) : whole;
  })(formula);
}

TEST_F(Quantifiers, WhatIsPrintedReadsBackAsTheSameFormula) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const auto term = [&] {
    const std::vector<Expr> terms{x, y, i, n, zero, x + x, i - y};
    return terms[random() % terms.size()] +
           number(random() % 3 == 0 ? static_cast<int>(random() % 5) - 2 : 0);
  };
  for (int round = 0; round < 2000; ++round) {
    std::vector<Expr> guards;
    for (size_t count = 1 + random() % 5; count > 0; --count)
      guards.push_back(random() % 5 == 0 ? !equal(term(), term()) : less_equal(term(), term()));
    const Expr fact = less(at(x), at(y + one));
    const Expr inner =
        random() % 2 == 0 ? for_all(y, implies(all_of(guards), fact)) : exists(y, all_of(guards) && fact);
    const Expr formula = random() % 2 == 0 ? for_all(x, inner) : exists(x, inner);
    const std::string text = printed(formula);
    ASSERT_EQ(flat(spec::parse_expression(text, program, 0)), flat(formula)) << text;
  }
}

}  // namespace
}  // namespace predicant::ir

#include "support/random_expressions.h"

#include <gtest/gtest.h>

#include "ir/walk.h"

namespace predicant::testing {
namespace {

constexpr int terms_per_seed = 40;

TEST(RandomExpressions, SimplifyingKeepsTheValueAndBoundsHoldIt) {
  for (unsigned seed = 0; seed < scaled(600); ++seed) {
    RandomExpressions generator(seed, seed % 5 == 0);
    std::vector<Sample> samples;
    std::vector<ir::Expr> roots;
    for (int i = 0; i < terms_per_seed; ++i) roots.push_back(samples.emplace_back(generator.next()).expr);
    const std::vector<ir::Expr> nodes = ir::nodes_of(roots);
    for (size_t i = 0; i < state_count; ++i) {
      ir::Valuation state = generator.state(i);
      for (const ir::Expr node : nodes) {
        if (node.sort() == ir::Sort::Array || !node.bounds().finite) continue;
        ASSERT_TRUE(node.bounds().low <= state(node) && state(node) <= node.bounds().high)
            << "seed " << seed << ", operator " << static_cast<int>(node.op());
      }
      for (const Sample& sample : samples) {
        ASSERT_EQ(state(sample.expr).to_string(), sample.values[i].to_string())
            << "seed " << seed << ": " << sample.text;
      }
    }
  }
}

TEST(RandomExpressions, SubstitutingValuesForSomeVariablesKeepsTheValue) {
  for (unsigned seed = 0; seed < scaled(200); ++seed) {
    RandomExpressions generator(seed, seed % 5 == 0);
    RandomValues random(seed);
    ir::Valuation state = generator.state(0);
    ir::Rewriter substitute([&](ir::Expr node, std::span<const ir::Expr>) {
      if (!node.is(ir::Op::Variable) || node.sort() == ir::Sort::Array || random.one_in(2)) return ir::Expr();
      return node.sort() == ir::Sort::Bool ? ir::boolean(state.holds(node)) : ir::number(state(node));
    });
    for (int i = 0; i < terms_per_seed; ++i) {
      const Sample sample = generator.next();
      ASSERT_EQ(state(substitute(sample.expr)).to_string(), sample.values[0].to_string())
          << "seed " << seed << ": " << sample.text;
    }
  }
}

}  // namespace
}  // namespace predicant::testing

#include "ir/walk.h"

#include <gtest/gtest.h>

#include "ir/build.h"
#include "ir/evaluate.h"

namespace predicant::ir {
namespace {

using Exprs = std::vector<Expr>;

class Walks : public ::testing::Test {
 protected:
  Expr p = make_symbol("p", Type::boolean());
  Expr q = make_symbol_like(p);
  Expr r = make_symbol_like(p);
  Expr x = make_symbol("x", Type::integer(32, true));
  Expr y = make_symbol_like(x);
};

TEST_F(Walks, ListEachNodeOnceOperandsFirst) {
  const Expr square = x * x;
  const Expr root = ite(p, square, square * y);
  EXPECT_TRUE(nodes_of(root) == (Exprs{p, x, square, y, square * y, root}));
  EXPECT_TRUE(variables_of(root) == (Exprs{p, x, y}));
  EXPECT_TRUE(nodes_of(Exprs{square, x, y}) == (Exprs{x, square, y}));
}

TEST_F(Walks, SplitFormulas) {
  const Expr atom = less_equal(x, y);
  EXPECT_TRUE(conjuncts_of(p && !(q || r) && atom).size() == 4);
  EXPECT_TRUE(conjuncts_of(p && !(q || r)) == (Exprs{p, !q, !r}));
  EXPECT_TRUE(disjuncts_of(p || !(q && r)) == (Exprs{p, !q, !r}));
  EXPECT_TRUE(conjuncts_of(boolean(true)).empty() && disjuncts_of(boolean(false)).empty());
  EXPECT_TRUE(conjuncts_of(boolean(false)) == Exprs{boolean(false)});
  EXPECT_TRUE(atoms_of(ite(p, !atom, q || p)) == (Exprs{p, atom, q}));
}

TEST_F(Walks, ReplaceAllAtOnceAndSimplify) {
  Rewriter swap;
  swap.replace(x, y);
  swap.replace(y, x);
  EXPECT_TRUE(swap(x - number(2) * y) == y - number(2) * x);
  EXPECT_TRUE(substitute(less(x, y + number(1)), x, y).is_true());
  EXPECT_TRUE(substitute(x, x, x + number(1)) == x + number(1));
}

TEST_F(Walks, NeedNoStackForATermThatIsMillionsDeep) {
  constexpr size_t depth = 2'000'000;
  Expr deep = p;
  for (size_t i = 0; i < depth; ++i) deep = deep && (i % 2 == 0 ? q : r);
  EXPECT_EQ(nodes_of(deep).size(), depth + 3);
  EXPECT_EQ(conjuncts_of(deep).size(), 3U);
  EXPECT_EQ(atoms_of(deep).size(), 3U);
  EXPECT_TRUE(substitute(deep, p, boolean(false)).is_false());
  Valuation all_true;
  for (const Expr flag : {p, q, r}) all_true.set(flag, 1);
  EXPECT_TRUE(all_true.holds(deep));
}

TEST_F(Walks, AReadPassesAVeryLongRunOfWrites) {
  constexpr int writes = 100'000;
  const Type type = Type::integer(32, true);
  Expr array = uniform(number(-1), type);
  for (int i = 0; i < writes; ++i) array = store(array, number(i), number(i / 2));
  for (int i = 0; i < writes; i += 97) ASSERT_TRUE(select(array, number(i)) == number(i / 2));
  Valuation state;
  state.set(x, 14);
  EXPECT_TRUE(state(select(array, x)) == 7);
}

}  // namespace
}  // namespace predicant::ir

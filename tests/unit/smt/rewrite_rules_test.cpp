// The rewrite rules of ir/build_*.cpp, each on variables. The term must simplify to the stated form, and
// solvers must prove that form equal to the term as it was written.
#include <gtest/gtest.h>

#include <string>

#include "ir/choices.h"
#include "ir/walk.h"
#include "smt/solver.h"
#include "support/twin_terms.h"

namespace predicant::testing {
namespace {

using ir::Expr;
using ir::Op;
using ir::Sort;
using ir::Type;

smt::Answer can_differ(smt::Encoding encoding, Expr a, Expr b) {
  const std::unique_ptr<smt::Solver> solver = smt::make_solver(encoding);
  return solver->check(std::vector{(!(Twin(a) == Twin(b))).literal});
}

void rule(const std::string& name, Twin term, Twin form) {
  SCOPED_TRACE(name);
  EXPECT_TRUE(term.simplified == form.simplified) << "the rule did not apply";
  for (const smt::Encoding encoding : {smt::Encoding::Sat, smt::Encoding::BitVectors}) {
    EXPECT_EQ(can_differ(encoding, term.simplified, term.literal), smt::Answer::Unsat);
  }
}

Twin symbol(unsigned bits, bool is_signed) {
  return ir::make_symbol("v", Type::integer(bits, is_signed));
}

Twin flag() {
  return ir::make_symbol("p", Type::boolean());
}

class RewriteRules : public ::testing::Test {
 protected:
  Twin yes = ir::boolean(true), no = ir::boolean(false);
  Twin p = flag(), q = flag(), r = flag();
  Twin x = symbol(6, true), y = symbol(6, true), z = symbol(6, true);
  Twin u = symbol(8, false), v = symbol(8, false), w = symbol(8, false);
  Twin bit = symbol(1, false), word = symbol(32, true);
  Twin three_or_five = choose(p, 3, 5), two_or_six = choose(q, 2, 6);

  /// The choice among four constants that an operator makes of three_or_five and two_or_six.
  Twin table(Twin a, Twin b, Twin c, Twin d) const { return choose(p, choose(q, a, b), choose(q, c, d)); }
};

TEST_F(RewriteRules, TheProofRejectsAWrongRule) {
  for (const smt::Encoding encoding : {smt::Encoding::Sat, smt::Encoding::BitVectors}) {
    EXPECT_EQ(can_differ(encoding, (x / 2).literal, floored(x, 2).literal), smt::Answer::Sat);
    EXPECT_EQ(can_differ(encoding, (p && q).literal, p.literal), smt::Answer::Sat);
  }
}

TEST_F(RewriteRules, Connectives) {
  rule("not-constant", !yes, no);
  rule("double-negation", !!p, p);
  rule("and-neutral", (yes && p) && yes, p);
  rule("and-absorbing", (p && no) && q, no);
  rule("or-neutral", (no || p) || no, p);
  rule("or-absorbing", (p || yes) || q, yes);
  rule("connective-drops-neutral", all(p, yes, q), p && q);
  rule("connective-all-neutral", any(no, no, no), no);
  rule("connective-absorbing", any(p, yes, q), yes);
  rule("connective-order", q || p, p || q);
  rule("connective-repeat", all(p, q, p), p && q);
  rule("contradiction", all(p, q, !p), no);
  rule("excluded-middle", any(p, q, !p), yes);
  rule("implication", {ir::implies(p.simplified, q.simplified), choose(p, q, yes).literal}, !p || q);
}

TEST_F(RewriteRules, Choices) {
  rule("ite-true", choose(yes, x, y), x);
  rule("ite-false", choose(no, x, y), y);
  rule("ite-negated", choose(!p, x, y), choose(p, y, x));
  rule("ite-same-branches", choose(p, x, x), x);
  rule("ite-repeats-condition-in-then", choose(p, choose(p, x, y), z), choose(p, x, z));
  rule("ite-repeats-condition-in-else", choose(p, x, choose(p, y, z)), choose(p, x, z));
  rule("ite-then-true", choose(p, yes, q), p || q);
  rule("ite-then-condition", choose(p, p, q), p || q);
  rule("ite-then-false", choose(p, no, q), !p && q);
  rule("ite-else-true", choose(p, q, yes), !p || q);
  rule("ite-else-false", choose(p, q, no), p && q);
  rule("ite-else-condition", choose(p, q, p), p && q);
  rule("ite-merges-else-then", choose(p, x, choose(q, x, y)), choose(p || q, x, y));
  rule("ite-merges-else-else", choose(p, x, choose(q, y, x)), choose(p || !q, x, y));
  rule("ite-merges-then-then", choose(p, choose(q, x, y), x), choose(p && !q, y, x));
  rule("ite-merges-then-else", choose(p, choose(q, y, x), x), choose(p && q, y, x));
  rule("ite-common-terms", choose(p, x + y + 3, x + y + 5), x + y + three_or_five);
}

TEST_F(RewriteRules, LongChoices) {
  Twin state = 0;
  for (int step = 0; step < 12; ++step)
    state = choose(flag(), step % 5, choose(flag(), state, (step + 2) % 5));
  ASSERT_FALSE(ir::is_short_choice(state.simplified));
  const auto without_arithmetic = [](const std::string& name, Twin term) {
    rule(name, term, term);
    for (const Expr node : ir::nodes_of(term.simplified)) EXPECT_LE(node.op(), Op::Ite) << name;
  };
  for (int value = 0; value < 5; ++value) {
    without_arithmetic("equal-long-choice", state == value);
    without_arithmetic("at-most-long-choice", state <= value);
    without_arithmetic("equal-mapped-choice", (state + 3) % 4 == value);
  }
  without_arithmetic("map-long-choice", state * 7 - 1);
  without_arithmetic("equal-long-choices", state == (state + 1) % 3);
  without_arithmetic("sum-of-choices", state + 2 * three_or_five);
  rule("equal-no-leaf", state * 2 == 3, no);
  rule("sum-of-short-choices", three_or_five + two_or_six, table(5, 9, 7, 11));
}

TEST_F(RewriteRules, Comparisons) {
  rule("equal-itself", x == x, yes);
  rule("equal-formulas", q == p, choose(p, q, !q));
  rule("equal-constants", Twin(2) == 3, no);
  rule("equal-choices", three_or_five == choose(q, 5, 7), !p && q);
  rule("equal-cancels", x + 1 == x, no);
  rule("equal-indivisible", 2 * x == 4 * y + 1, no);
  rule("equal-normal-form", 6 - 2 * x == 4 * y, x + 2 * y == 3);
  rule("equal-out-of-bounds", u == 256, no);
  rule("equal-choice-constant", three_or_five == 5, !p);
  rule("equal-two-values", bit == 1, !(bit == 0));
  rule("at-most-by-bounds", x <= u + 31, yes);
  rule("above-by-bounds", u + 32 <= x, no);
  rule("at-most-cancels", x <= x + 1, yes);
  rule("at-most-rounds-down", 2 * x <= -3, x <= -2);
  rule("at-most-flips", 3 <= 2 * x, !(x <= 1));
  rule("at-most-bounds-after-cancelling", word + u <= word + 255, yes);
  rule("at-most-choice", three_or_five <= 4, p);
  rule("at-most-least-value", u <= 0, u == 0);
  rule("less", x < y, !(y <= x));
  rule("fits", {ir::fits(word.simplified, Type::integer(8, true)), (wrapped(word, 8, true) == word).literal},
       -128 <= word && word <= 127);
}

TEST_F(RewriteRules, SumsAndProducts) {
  rule("fold-constants", Twin(2) + 3, 5);
  rule("single-value-by-bounds", floored(u, 256), 0);
  rule("sum-collects", (x + y + 1) + (x - y + 2), 2 * x + 3);
  rule("sum-order", y + x, x + y);
  rule("sum-of-one-term", x + 0, x);
  rule("sum-into-choice", 2 * three_or_five + 1, choose(p, 7, 11));
  rule("negate", -(x - y), y - x);
  rule("scale-left", 2 * (x + 1), x + x + 2);
  rule("scale-right", (x + 1) * 0, 0);
  rule("product-lifts-left-factor", (3 * x) * y, 3 * (x * y));
  rule("product-lifts-right-factor", x * (3 * y), 3 * (x * y));
  rule("product-left-choice", three_or_five * x, choose(p, 3 * x, 5 * x));
  rule("product-right-choice", x * three_or_five, choose(p, 3 * x, 5 * x));
  rule("product-order", y * x, x * y);

  Twin flat = 0;
  for (size_t i = 0; i < ir::detail::max_flat_terms; ++i) flat = flat + symbol(1, false);
  const Twin nested = literally(Op::Sum, Sort::Int, {bit, flat.simplified}, 1, {}, {1, 1});
  rule("long-sum-nests", (flat + 1) + bit, nested);
}

TEST_F(RewriteRules, Quotients) {
  rule("divide-choices", three_or_five / two_or_six, table(1, 0, 2, 0));
  rule("divide-by-zero", x / 0, 0);
  rule("divide-by-negative", x / -3, -(x / 3));
  rule("divide-exactly", (6 * x + 3) / 3, 2 * x + 1);
  rule("divide-non-negative", u / 3, floored(u, 3));
  rule("remainder-choices", three_or_five % two_or_six, table(1, 3, 1, 5));
  rule("remainder-by-zero", x % 0, x);
  rule("remainder-by-negative", x % -3, x % 3);
  rule("remainder-of-smaller", x % 33, x);
  rule("remainder-exactly", (6 * x + 3) % 3, 0);
  rule("remainder-power-of-two", u % 8, wrapped(u, 3));
  rule("floor-by-one", floored(x, 1), x);
  rule("floor-constant", floored(-7, 2), -4);
  rule("floor-choice", floored(three_or_five, 2), choose(p, 1, 2));
  rule("floor-twice", floored(floored(x, 2), 3), floored(x, 6));
  rule("floor-drops-pieces", floored(joined({u, v, w}), 256), joined({v, w}));
  rule("floor-lifts-multiples", floored(6 * x + y + 7, 3), 2 * x + 2 + floored(y + 1, 3));
  rule("modulo-one", modulo(x, 1), 0);
  rule("modulo-power-of-two", modulo(x, 8), wrapped(x, 3));
  rule("modulo-non-negative", modulo(u, 3), u % 3);
  rule("modulo", modulo(x, 3), (x % 3 + 3) % 3);
}

TEST_F(RewriteRules, WrapAround) {
  rule("wrap-fits", wrapped(x, 8, true), x);
  rule("wrap-shifts", wrapped(u + 512, 8), u);
  rule("wrap-choice", wrapped(three_or_five, 2), choose(p, 3, 1));
  rule("wrap-drops-pieces", wrapped(joined({u, v, w}), 12), wrapped(joined({u, v}), 12));
  rule("wrap-opens-wider-wrap", wrapped(wrapped(word, 16, true) + u, 8), wrapped(word + u, 8));
  rule("wrap-reduces-coefficients", wrapped(255 * u + 256 * v + 257, 8), wrapped(1 - u, 8));
  rule("wrap-fits-once-reduced", wrapped(u + 256 * v, 8), u);
  rule("wrap-choice-once-reduced", wrapped(three_or_five + 4 * v, 2), choose(p, 3, 1));

  const Twin pointer = ir::pointer_to(u.simplified) + x.simplified;
  const Twin span = ir::number(ir::Integer::power_of_two(ir::offset_bits));
  rule("object-of-pointer", {ir::object_of(pointer.simplified), ((pointer - x) / span).literal}, u);
  rule("offset-of-pointer", {ir::offset_of(pointer.simplified), (pointer - u * span).literal}, x);
}

TEST_F(RewriteRules, Bits) {
  rule("not-as-sum", ~x, -1 - x);
  rule("and-itself", x & x, x);
  rule("and-constants", Twin(6) & -3, 4);
  rule("and-choices", three_or_five & two_or_six, table(2, 2, 0, 4));
  rule("and-disjoint", (256 * x) & u, 0);
  rule("and-order", y & x, x & y);
  rule("mask-within-bounds", u & 0x305, u & 5);
  rule("mask-high-bits", x & -8, 8 * floored(x, 8));
  rule("mask-run", 28 & x, 4 * wrapped(floored(x, 4), 3));
  rule("or-itself", x | x, x);
  rule("or-zero", x | 0, x);
  rule("or-disjoint", u | (256 * x), u + 256 * x);
  rule("or-choices", three_or_five | two_or_six, table(3, 7, 7, 7));
  rule("or-order", y | x, x | y);
  rule("xor-itself", x ^ x, 0);
  rule("xor-zero", 0 ^ x, x);
  rule("xor-disjoint", (256 * x) ^ u, u + 256 * x);
  rule("xor-choices", three_or_five ^ two_or_six, table(1, 5, 7, 3));
  rule("xor-cancels-left", (x ^ y) ^ x, y);
  rule("xor-cancels-right", y ^ (x ^ y), x);
  rule("xor-order", y ^ x, x ^ y);
  rule("shift-left-constant", x << 3, 8 * x);
  rule("shift-left-clamps", x << -1, x);
  rule("shift-left-choices", three_or_five << two_or_six, table(12, 192, 20, 320));
  rule("shift-right-constant", x >> 3, floored(x, 8));
  rule("shift-right-choices", three_or_five >> two_or_six, table(0, 0, 1, 0));
  rule("concat-wraps-pieces", joined({x, word}), joined({wrapped(x, 8), wrapped(word, 8)}));
  rule("concat-drops-zeros", joined({u, 0, 0}), u);
  rule("concat-of-zeros", joined({0, 0}), 0);
  rule("concat-undoes-extract", joined({byte(word, 1), byte(word, 2)}), wrapped(floored(word, 256), 16));
  rule("concat-common-condition", joined({three_or_five, 1, choose(p, 0, 1)}), choose(p, 0x103, 0x10105));
}

TEST_F(RewriteRules, Floats) {
  const Type type = Type::floating(32);
  const Twin a = ir::make_symbol("a", type), b = ir::make_symbol("b", type);
  const auto apply = [&](Expr (*build)(Expr, Expr, Type), Op op, Twin left, Twin right) {
    const Expr built = build(left.simplified, right.simplified, type);
    return Twin(built, literally(op, built.sort(), {left, right}, 0, type));
  };
  const auto as_float = [&](Twin whole) {
    return Twin(ir::int_to_float(whole.simplified, type),
                literally(Op::IntToFloat, Sort::Int, {whole}, 0, type));
  };
  rule("float-unary-choice", as_float(three_or_five), choose(p, as_float(3), as_float(5)));
  rule("float-binary-choices", apply(ir::float_add, Op::FloatAdd, as_float(three_or_five), as_float(2)),
       choose(p, as_float(5), as_float(7)));
  rule("float-less-itself", apply(ir::float_less, Op::FloatLess, a, a), no);
  rule("float-equal-order", apply(ir::float_equal, Op::FloatEqual, b, a),
       apply(ir::float_equal, Op::FloatEqual, a, b));
  // To keep the proof short, these operands have few free bits.
  const Twin coarse = symbol(5, false) * (1 << 27) + bit * (1 << 22), other = symbol(6, false) * (1 << 26);
  for (const auto& [build, op] :
       {std::pair(&ir::float_add, Op::FloatAdd), {&ir::float_multiply, Op::FloatMultiply}}) {
    rule("float-arithmetic-order", apply(build, op, other.simplified, coarse.simplified),
         apply(build, op, coarse.simplified, other.simplified));
  }
  rule("float-convert-to-same-type",
       {ir::float_convert(word.simplified, type, type), wrapped(word, 32).literal}, wrapped(word, 32));
}

/// A Select may only read a variable, so the literal side of a read is the definition of the array's
/// operator.
TEST_F(RewriteRules, Arrays) {
  const Type type = Type::integer(8, false);
  const Expr a = ir::make_variable({.name = "a", .type = type, .is_array = true}),
             b = ir::make_symbol_like(a);
  const auto cell = [&](Expr array, Twin index) {
    return Twin(ir::select(array, index.simplified),
                literally(Op::Select, Sort::Int, {array, index}, 0, type));
  };
  const auto read_rule = [](const std::string& name, Expr array, Twin index, Twin definition) {
    rule(name, {ir::select(array, index.simplified), definition.literal}, definition);
  };
  const auto store = [](Expr array, Twin index, Twin value) {
    return ir::store(array, index.simplified, value.simplified);
  };
  const auto fill = [&](Twin length) { return ir::fill(a, y.simplified, length.simplified, v.simplified); };
  const auto copy = [&](Twin length) {
    return ir::copy(a, y.simplified, length.simplified, b, u.simplified);
  };
  const auto within = [&](Twin length) { return y <= x && x < y + length; };

  read_rule("read-uniform", ir::uniform(u.simplified, type), x, u);
  rule("read-at-choice", cell(a, three_or_five), choose(p, cell(a, 3), cell(a, 5)));
  read_rule("read-of-ite", ir::ite(p.simplified, a, b), x, choose(p, cell(a, x), cell(b, x)));
  read_rule("read-store", store(a, y, u), x, choose(x == y, u, cell(a, x)));
  read_rule("read-store-hits", store(a, x, u), x, choose(x == x, u, cell(a, x)));
  read_rule("read-store-misses", store(a, x + 1, u), x, choose(x == x + 1, u, cell(a, x)));
  read_rule("read-fill", fill(z), x, choose(within(z), v, cell(a, x)));
  read_rule("read-copy", copy(z), x, choose(within(z), cell(b, x - y + u), cell(a, x)));
  read_rule("fill-nothing", fill(-w), x, {cell(a, x).simplified, choose(within(-w), v, cell(a, x)).literal});
  EXPECT_TRUE(fill(-w) == a && copy(-w) == a);

  const Expr overwritten = store(store(a, y, u), y, v);
  EXPECT_TRUE(overwritten == store(a, y, v));
  read_rule("store-overwrites", overwritten, x, choose(x == y, v, choose(x == y, u, cell(a, x))));

  Expr filled = a;
  Twin definition = cell(a, x);
  for (int i = 0; i < 40; ++i) {
    filled = store(filled, 25 + i, i);
    definition = choose(x == 25 + i, i, definition);
  }
  read_rule("read-skips-distant-stores", filled, x, definition);
}

}  // namespace
}  // namespace predicant::testing

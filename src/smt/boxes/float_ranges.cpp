// Rounding is monotone, so the extremes of a float operator lie at the ends of its operands' ranges, and are
// found by the operator itself: nothing needs to be rounded outwards.
#include <algorithm>
#include <array>

#include "ir/floating.h"
#include "smt/boxes/range.h"

namespace predicant::smt {
namespace {

using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Op;

/// A range of floats, apart into numbers and NaNs.
struct Floats {
  Bounds ranks;  ///< Of the numbers. Empty if low > high.
  bool has_nan, has_infinity;
  unsigned bits;

  static Floats of(const Range& range, unsigned bits) {
    const Bounds all = range.ranks(bits);
    const Integer infinity = ir::FloatFormat::of_width(bits).infinity();
    return {.ranks = {std::max(all.low, ~infinity), std::min(all.high, infinity)},
            .has_nan = all.low < ~infinity || all.high > infinity,
            .has_infinity = all.low <= ~infinity || all.high >= infinity,
            .bits = bits};
  }

  bool is_nan() const { return ranks.low > ranks.high; }
  bool has_zero() const { return ranks.low <= 0 && ranks.high >= -1; }
  bool has_both_signs() const { return ranks.low < 0 && ranks.high >= 0; }
  std::array<Integer, 2> ends() const { return {pattern(ranks.low), pattern(ranks.high)}; }
  Integer pattern(const Integer& rank) const {
    return rank < 0 ? Integer::power_of_two(bits - 1) + ~rank : rank;
  }
};

/// Gathers the results of an operator.
class Results {
 public:
  explicit Results(Expr node) : node_(node), format_(ir::FloatFormat::of_width(node.type().bits)) {}

  void add(const Integer& a, const Integer& b) {
    const unsigned sign_place = node_.type().bits - 1;
    const Integer pattern = ir::apply_float(*node_.node(), std::array{a, b});
    const Integer rank = pattern.bit(sign_place) ? ~pattern.wrapped(sign_place, false) : pattern;
    ranks_ = empty_ ? Bounds{rank, rank} : Bounds{std::min(ranks_.low, rank), std::max(ranks_.high, rank)};
    empty_ = false;
  }

  Range any() const { return Range::of_ranks({~format_.infinity(), format_.nan()}, node_.type().bits); }
  Range only_nan() const { return Range::point(format_.nan()); }
  /// A NaN at an end, as from infinity minus infinity, says nothing of the results next to it.
  Range range(bool with_nan) const {
    if (ranks_.high > format_.infinity()) return any();
    return Range::of_ranks({ranks_.low, with_nan ? format_.nan() : ranks_.high}, node_.type().bits);
  }

 private:
  Expr node_;
  ir::FloatFormat format_;
  Bounds ranks_;
  bool empty_ = true;
};

Range binary(Expr node, const Floats& a, const Floats& b) {
  Results results(node);
  if (a.is_nan() || b.is_nan()) return results.only_nan();
  if (node.is(Op::FloatMultiply) && ((a.has_zero() && b.has_infinity) || (b.has_zero() && a.has_infinity))) {
    return results.any();
  }
  if (node.is(Op::FloatDivide) && (b.has_both_signs() || (a.has_zero() && b.has_zero())))
    return results.any();
  for (const Integer& x : a.ends()) {
    for (const Integer& y : b.ends()) results.add(x, y);
  }
  return results.range(a.has_nan || b.has_nan);
}

Range unary(Expr node, const Floats& a) {
  Results results(node);
  if (a.is_nan() || (node.is(Op::FloatSqrt) && a.ranks.high < -1)) return results.only_nan();
  for (const Integer& x : a.ends()) results.add(x, x);
  return results.range(a.has_nan);
}

Range comparison(Expr node, const Floats& a, const Floats& b) {
  if (a.is_nan() || b.is_nan()) return Range::point(0);
  const auto zeros_as_one = [](const Bounds& ranks) {
    return Bounds{ranks.low < 0 ? ranks.low + 1 : ranks.low, ranks.high < 0 ? ranks.high + 1 : ranks.high};
  };
  const Bounds x = zeros_as_one(a.ranks);
  const Bounds y = zeros_as_one(b.ranks);
  const bool is_less = node.is(Op::FloatLess);
  const bool possible = is_less ? x.low < y.high : x.low <= y.high && y.low <= x.high;
  const bool certain = is_less ? x.high < y.low : x.low == y.high && y.low == x.high;
  return {{certain && !a.has_nan && !b.has_nan, possible}};
}

Range to_integer(Expr node, const Floats& a) {
  if (a.is_nan()) return Range::point(0);
  const ir::FloatFormat format = ir::FloatFormat::of_width(a.bits);
  const Integer bias = Integer::power_of_two(format.exponent_bits - 1) - 1;
  const Integer too_large = (bias + node.value()) << format.fraction_bits;
  if (a.ranks.low >= too_large || ~a.ranks.high >= too_large) return Range::point(0);
  if (a.has_infinity || a.ranks.high >= too_large || ~a.ranks.low >= too_large) return {node.bounds()};
  const auto [low, high] = a.ends();
  return {{ir::apply_float(*node.node(), std::array{low}), ir::apply_float(*node.node(), std::array{high})}};
}

Range from_integer(Expr node, const Bounds& a) {
  Results results(node);
  for (const Integer& x : {a.low, a.high}) results.add(x, x);
  return results.range(false);
}

}  // namespace

Range apply_to_float_ranges(Expr node, const Range& a, const Range& b) {
  const unsigned bits = node.type().bits;
  switch (node.op()) {
    case Op::FloatSqrt:
    case Op::FloatRound: return unary(node, Floats::of(a, bits));
    case Op::FloatConvert: return unary(node, Floats::of(a, node.value().to_int64()));
    case Op::FloatLess:
    case Op::FloatEqual: return comparison(node, Floats::of(a, bits), Floats::of(b, bits));
    case Op::IntToFloat: return from_integer(node, a.values());
    case Op::FloatToInt: return to_integer(node, Floats::of(a, bits));
    default: return binary(node, Floats::of(a, bits), Floats::of(b, bits));
  }
}

}  // namespace predicant::smt

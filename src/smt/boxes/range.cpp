#include "smt/boxes/range.h"

#include <algorithm>
#include <vector>

#include "ir/bounds.h"
#include "ir/evaluate.h"

namespace predicant::smt {
namespace {

using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Op;
using ir::Type;
using Operands = std::span<const Range* const>;

Bounds wrapped(const Bounds& a, Type type) {
  const Integer low = a.low.wrapped(type.bits, type.is_signed);
  const Integer high = a.high.wrapped(type.bits, type.is_signed);
  return high - low == a.high - a.low ? Bounds{low, high} : Bounds::of(type);
}

Bounds hull(const Bounds& a, const Bounds& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Range join(const Range& a, const Range& b) {
  const unsigned bits = std::max(a.rank_bits, b.rank_bits);
  const Bounds values = hull(a.values(), b.values());
  if (bits == 0 || values.low < 0 || values.high.bit_length() > bits) return {values};
  return Range::of_ranks(hull(a.ranks(bits), b.ranks(bits)), bits);
}

Range wrap(const Range& a, Type type) {
  if (a.rank_bits != 0 && !type.is_signed) {
    if (type.bits >= a.rank_bits) return a;
    const Bounds magnitudes{0, std::max(~a.bounds.low, a.bounds.high)};
    return {wrapped(magnitudes, type)};
  }
  return {wrapped(a.values(), type)};
}

Range concat(Expr node, Operands pieces) {
  const Type type = Type::integer(node.value().to_int64(), false);
  Bounds total;
  for (size_t i = pieces.size(); i-- > 0;) {
    const Bounds piece = wrapped(pieces[i]->values(), type);
    total = {(total.low << type.bits) + piece.low, (total.high << type.bits) + piece.high};
  }
  return {total};
}

/// The width of `a`, if the operator flips its top bit as the negation of a float does. Otherwise 0.
unsigned negated_width(Expr node, const Range& a, const Range& mask) {
  if (!node.is(Op::BitXor) || !mask.is_point()) return 0;
  const auto place = mask.bounds.low.exact_log2();
  const Bounds values = a.values();
  return place && values.low >= 0 && values.high.bit_length() <= *place + 1 ? *place + 1 : 0;
}

Range arithmetic(Expr node, Operands operands) {
  static std::vector<Bounds> patterns;
  static std::vector<const Bounds*> bounds;
  patterns.resize(std::max(patterns.size(), operands.size()));
  bounds.clear();
  for (size_t i = 0; i < operands.size(); ++i) {
    bounds.push_back(operands[i]->rank_bits == 0 ? &operands[i]->bounds
                                                 : &(patterns[i] = operands[i]->values()));
  }
  const Bounds result = ir::apply_to_bounds(*node.node(), bounds);
  if (!result.finite) return {node.bounds()};
  return {{std::max(result.low, node.bounds().low), std::min(result.high, node.bounds().high)}};
}

Range at_point(Expr node, Operands operands) {
  static std::vector<Integer> values;
  values.clear();
  for (const Range* operand : operands) values.push_back(operand->bounds.low);
  return Range::point(ir::apply(*node.node(), values));
}

Range comparison(Expr node, const Bounds& a) {
  if (node.value() < a.low || (node.is(Op::Equal) && node.value() > a.high)) return Range::point(0);
  return node.is(Op::LessEqual) && a.high <= node.value() ? Range::point(1) : Range{{0, 1}};
}

}  // namespace

Range Range::of_ranks(const Bounds& ranks, unsigned bits) {
  if (ranks.low >= 0) return {ranks};
  if (ranks.high >= 0) return {ranks, bits};
  const Integer sign = Integer::power_of_two(bits - 1);
  return {{sign + ~ranks.high, sign + ~ranks.low}};
}

Bounds Range::values() const {
  return rank_bits == 0 ? bounds : Bounds{0, Integer::power_of_two(rank_bits - 1) + ~bounds.low};
}

Bounds Range::ranks(unsigned bits) const {
  if (rank_bits == bits) return bounds;
  const Bounds patterns = wrapped(values(), Type::integer(bits, false));
  if (!patterns.high.bit(bits - 1)) return patterns;
  const Integer sign = Integer::power_of_two(bits - 1);
  return {~(patterns.high - sign), patterns.low < sign ? sign - 1 : ~(patterns.low - sign)};
}

Range apply_to_ranges(Expr node, Operands operands) {
  if (std::ranges::all_of(operands, &Range::is_point)) return at_point(node, operands);
  const Range& a = *operands.front();
  const Range& b = *operands.back();
  switch (node.op()) {
    case Op::Not: return a;
    case Op::And:
    case Op::Or: {
      const int decisive = node.is(Op::Or) ? 1 : 0;
      const auto decides = [&](const Range* part) {
        return part->is_point() && part->bounds.low == decisive;
      };
      return std::ranges::any_of(operands, decides) ? Range::point(decisive) : Range{{0, 1}};
    }
    case Op::Ite: return a.is_point() ? *operands[a.bounds.low.is_zero() ? 2 : 1] : join(*operands[1], b);
    case Op::Equal:
    case Op::LessEqual: return comparison(node, a.values());
    case Op::Wrap: return wrap(a, node.type());
    case Op::Concat: return concat(node, operands);
    default: break;
  }
  if (node.op() >= Op::FloatAdd) return apply_to_float_ranges(node, a, b);
  const Range& varying = a.is_point() ? b : a;
  if (const unsigned bits = negated_width(node, varying, a.is_point() ? a : b)) {
    const Bounds ranks = varying.ranks(bits);
    return Range::of_ranks({~ranks.high, ~ranks.low}, bits);
  }
  return arithmetic(node, operands);
}

}  // namespace predicant::smt

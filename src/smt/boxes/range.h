// Interval arithmetic for every operator of a formula. It is exact on single values.
#pragma once

#include <span>

#include "ir/expr.h"

namespace predicant::smt {

/// The values that a term can have.
///
/// Floats on both sides of zero make no interval of bit patterns, but they make one of ranks. The rank of a
/// pattern is itself if its sign bit is clear, and otherwise -1 minus its other bits. So ranks are ordered as
/// floats are, with -0 just below +0 and the NaNs beyond the infinities.
struct Range {
  ir::Bounds bounds;
  unsigned rank_bits = 0;  ///< If not 0, the bounds are ranks of patterns this wide, and lie around 0.

  static Range point(const ir::Integer& value) { return {{value, value}}; }
  /// Ranks on one side of zero become patterns.
  static Range of_ranks(const ir::Bounds& ranks, unsigned bits);

  bool is_point() const { return bounds.low == bounds.high; }
  ir::Bounds values() const;
  /// Of the values modulo 2^bits.
  ir::Bounds ranks(unsigned bits) const;
};

/// For a node with finite bounds that is no variable and no Select.
Range apply_to_ranges(ir::Expr node, std::span<const Range* const> operands);
/// Its part for the operators from FloatAdd to FloatToInt.
Range apply_to_float_ranges(ir::Expr node, const Range& a, const Range& b);

}  // namespace predicant::smt

#pragma once

#include <span>
#include <vector>

#include "ir/expr.h"

namespace predicant::domains {

/// Constraints of the form `±x ± y <= c` on bounded integers (Miné, 2006).
class Octagon {
 public:
  /// A dimension or its negation.
  using Side = size_t;
  static Side side(size_t dimension, bool is_negated) { return 2 * dimension + (is_negated ? 1 : 0); }

  /// The box with these finite intervals.
  explicit Octagon(std::span<const ir::Bounds> dimensions);

  /// Adds `a + b <= limit`.
  void constrain(Side a, Side b, const ir::Integer& limit);
  /// Makes each limit tight (Bagnara, Hill and Zaffanella, 2008). False if no integers satisfy them.
  bool close();

  const ir::Integer& limit(Side a, Side b) const { return limits_[a * sides_ + b]; }
  ir::Integer limit(Side a) const { return limit(a, a) >> 1; }

 private:
  size_t sides_;
  std::vector<ir::Integer> limits_;
};

}  // namespace predicant::domains

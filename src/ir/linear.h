#pragma once

#include <utility>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// An Int expression seen as `constant + sum of coefficient * term`.
struct Linear {
  Integer constant;
  std::vector<std::pair<Expr, Integer>> terms;  ///< Ordered by term; no coefficient is zero.

  /// Opens one level of Sum. Long sums stay nested, so that they are shared.
  static Linear of(Expr expr);
  /// Opens every level.
  static Linear flattened(Expr expr);

  void add(const Linear& other, const Integer& factor);
  Integer coefficient(Expr term) const;
  /// The greatest common divisor of the coefficients; 0 if there are none.
  Integer content() const;
  Expr to_expr() const;
};

}  // namespace predicant::ir

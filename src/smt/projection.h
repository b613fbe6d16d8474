#pragma once

#include <vector>

#include "ir/evaluate.h"

namespace predicant::smt {

/// Literals without symbols, which hold in the model as the given ones do.
struct Projection {
  enum class Side : uint8_t {
    Outer,  ///< They hold whenever some values of the symbols satisfy the given literals.
    Inner,  ///< They hold only then.
  };

  std::vector<ir::Expr> literals;
  /// A symbol was fixed to its value in the model, so there may be as many projections as it has values.
  bool is_pointwise = false;
};

/// Eliminates the variables whose role is Symbol. It adds terms of its own to the model.
Projection project(std::vector<ir::Expr> literals, ir::Valuation& model, Projection::Side side);

}  // namespace predicant::smt

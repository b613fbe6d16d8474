// What the builders share. Nothing outside this module includes it.
#pragma once

#include <functional>

#include "ir/expr.h"

namespace predicant::ir::detail {

/// The one node with these fields, or a constant if its operands or its bounds leave only one value.
Expr make(Op op, Sort sort, std::vector<Expr> operands, const Integer& value = 0, Type type = {},
          std::vector<Integer> coefficients = {});

/// The interval for a node whose other fields are set.
Bounds infer_bounds(const Node& node);

/// Whether the expression chooses among a few constants. Operators are pushed into such a choice, so that
/// flags, states and pointers to known objects stay visible as what they are.
inline bool is_choice(Expr expr) {
  return expr.node()->constant_leaves > 1;
}
/// Whether both are constants or choices, with few combinations.
bool are_small_choices(Expr a, Expr b);
/// The choice, with `operation` applied to each constant.
Expr distribute(Expr choice, const std::function<Expr(Expr)>& operation);
Expr distribute(Expr a, Expr b, const std::function<Expr(Expr, Expr)>& operation);

/// `constant + sum of factors[i] * terms[i]`.
Expr weighted_sum(const Integer& constant, std::span<const Expr> terms, std::span<const Integer> factors);
/// Beyond this many terms, a sum keeps its parts whole.
constexpr size_t max_flat_terms = 12;

}  // namespace predicant::ir::detail

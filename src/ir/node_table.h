// What the builders share. Nothing outside this module includes it.
#pragma once

#include "ir/expr.h"

namespace predicant::ir::detail {

/// The one node with these fields, or a constant if its operands or its bounds leave only one value.
Expr make(Op op, Sort sort, std::vector<Expr> operands, const Integer& value = 0, Type type = {},
          std::vector<Integer> coefficients = {});

/// The ForAll of a Bound variable, or the body if that does not mention it.
Expr bind(Expr binder, Expr body);

/// The interval for a node whose other fields are set.
Bounds infer_bounds(const Node& node);

/// `constant + sum of factors[i] * terms[i]`.
Expr weighted_sum(const Integer& constant, std::span<const Expr> terms, std::span<const Integer> factors);
/// Beyond this many terms, a sum keeps its parts whole.
constexpr size_t max_flat_terms = 12;

}  // namespace predicant::ir::detail

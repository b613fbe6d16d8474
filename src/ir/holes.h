// A template is a formula with holes, and a hole stands for the conjunction of some subset of its predicates.
// It is written as the conjunction of `indicator ==> predicate`, with one Bool variable for each predicate,
// so a template is an ordinary formula, and a solution is a truth value for each indicator.
#pragma once

#include <optional>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

Expr hole(const std::vector<Expr>& predicates);
bool is_indicator(Expr expr);

/// For each indicator of the template, the literal that makes the template stronger: the indicator itself in
/// a positive hole, and its negation in a negative one. Empty if some hole is both, as under `<==>`.
std::optional<std::vector<Expr>> strengthening_literals(Expr formula);

}  // namespace predicant::ir

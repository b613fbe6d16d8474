// Quantifiers over all integers. The builder renames each bound variable by the height of its quantifier, so
// formulas that differ only in those names are one node, and no substitution captures a variable.
//
// In a program they stand only in the conditions of Checks and Assumes. Most engines get the program after
// transform::expand_quantifiers has turned them into loops.
#pragma once

#include <span>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// A new Symbol for any integer: to bind below, or as a Skolem constant.
Expr make_integer_symbol(std::string name);

/// `variable` is from make_integer_symbol().
Expr for_all(Expr variable, Expr body);
Expr exists(Expr variable, Expr body);
/// The first variable is bound outermost.
Expr for_all(std::span<const Expr> variables, Expr body);

/// Whether a quantifier or its variable occurs in the expression.
inline bool is_quantified(Expr expr) {
  return expr.node()->binder_level != 0;
}

/// The body of a ForAll, with the term for its variable.
Expr instantiate(Expr universal, Expr term);

/// Replaces the universal quantifiers that stand under And and Or alone by `constants`, as far as those last.
/// If the result is valid and the formula does not mention the constants, the formula is valid.
Expr open_universals(Expr formula, std::span<const Expr> constants);

}  // namespace predicant::ir

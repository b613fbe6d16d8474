// A choice is an Ite whose leaves are a few different constants. Operators are pushed into it, so that flags,
// states and pointers to known objects stay visible as what they are, however many joins they pass.
#pragma once

#include <functional>
#include <span>

#include "ir/expr.h"

namespace predicant::ir {

/// Called once for each new node.
void record_leaves(Node& node);

/// The different constants of a choice, in their order as expressions. None for anything else.
std::span<const Expr> values_of(Expr expr);
inline bool is_choice(Expr expr) {
  return expr.is(Op::Ite) && !values_of(expr).empty();
}
/// Whether it is a choice that is cheap to walk as a tree.
inline bool is_short_choice(Expr expr) {
  return expr.node()->constant_leaves > 1;
}
/// Whether both are constants or choices, with few combinations.
bool are_small_choices(Expr a, Expr b);

/// The condition under which a choice or a constant is the constant `value`.
Expr condition_for(Expr choice, Expr value);
/// The choice, with `operation` applied to each constant.
Expr distribute(Expr choice, const std::function<Expr(Expr)>& operation);
Expr distribute(Expr a, Expr b, const std::function<Expr(Expr, Expr)>& operation);

}  // namespace predicant::ir

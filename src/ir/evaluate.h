#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "ir/expr.h"

namespace predicant::ir {

/// The meaning of each operator whose operands and result are Bool (0 or 1) or Int.
Integer apply(const Node& node, std::span<const Integer> operands);

/// Values for variables, and so for the expressions over them. What it does not mention is 0.
class Valuation {
 public:
  using Cells = std::map<Integer, Integer>;

  /// Fixes a variable, or a term whose operator a solver treated as unknown.
  void set(Expr term, const Integer& value) { values_[term] = value; }
  void set_cell(Expr array, const Integer& index, const Integer& value) { arrays_[array][index] = value; }
  const Cells& cells(Expr array) { return arrays_[array]; }

  const Integer& operator()(Expr expr);
  bool holds(Expr formula) { return !(*this)(formula).is_zero(); }

 private:
  std::unordered_map<Expr, Integer> values_;
  std::unordered_map<Expr, Cells> arrays_;
};

}  // namespace predicant::ir

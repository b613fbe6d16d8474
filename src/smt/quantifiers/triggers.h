// Where a quantified formula is worth instantiating: at the values that make one of its array reads meet a
// read that the solver knows. Addresses are linear, so this is matching modulo arithmetic.
#pragma once

#include <vector>

#include "ir/linear.h"

namespace predicant::smt {

/// A term for one of the quantified variables.
struct Match {
  size_t variable = 0;
  ir::Expr term;
  unsigned cost = 0;  ///< How far-fetched it is, in the steps of make_instantiating_solver().
};

class Triggers {
 public:
  /// `body` is over the symbols `variables`.
  Triggers(ir::Expr body, const std::vector<ir::Expr>& variables);

  /// Those that the body's own comparisons suggest, such as the index of a write.
  const std::vector<Match>& own_matches() const { return own_; }
  std::vector<Match> matches(ir::Expr read) const;

 private:
  /// `rest + sum of factor * variable`, the largest factor first.
  struct Pattern {
    ir::Expr array;
    std::vector<std::pair<size_t, ir::Integer>> factors;
    ir::Linear rest;
  };

  static std::vector<Match> solve(const Pattern& pattern, ir::Linear target);

  std::vector<Pattern> reads_;
  std::vector<Match> own_;
};

/// The address without the pointer that it starts from, so that `a[i]` and `b[i]` count as one position.
ir::Expr position_of(ir::Expr address);

}  // namespace predicant::smt

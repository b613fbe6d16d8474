#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "ir/evaluate.h"
#include "ir/linear.h"

namespace predicant::engines {

/// Facts that hold in all the states that it has been shown: their affine equalities (Karr, 1976), and bounds
/// and congruences of some linear terms. Bounds widen to thresholds, so the facts change only finitely often.
class NumericHull {
 public:
  /// Linear terms over the dimensions, each with the thresholds that it has besides -1, 0 and 1.
  using Terms = std::map<ir::Expr, std::set<ir::Integer>>;

  /// It bounds the dimensions, their sums and differences, and `terms`.
  NumericHull(std::vector<ir::Expr> dimensions, const Terms& terms);

  const std::vector<ir::Expr>& dimensions() const { return dimensions_; }
  /// One value for each dimension.
  void add(const std::vector<ir::Integer>& values);
  /// The simplest first. Before the first state, just false.
  std::vector<ir::Expr> facts() const;

 private:
  struct Range {
    ir::Expr term;
    std::set<ir::Integer> thresholds;
    bool has_congruence = false;
    std::optional<ir::Integer> low, high;
    ir::Integer first;    ///< Its value in the first state.
    ir::Integer modulus;  ///< It is congruent to `first`; 0 while it is equal.
  };

  Range& track(ir::Expr term, bool has_congruence);
  void start(ir::Valuation& state);
  void widen_equalities(ir::Valuation& state);
  static void widen(Range& range, const ir::Integer& value);

  std::vector<ir::Expr> dimensions_;
  std::vector<ir::Linear> equalities_;  ///< Each is zero.
  std::vector<Range> ranges_;
  bool is_empty_ = true;
};

}  // namespace predicant::engines

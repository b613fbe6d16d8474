#pragma once

#include <random>
#include <span>
#include <vector>

#include "ir/evaluate.h"

namespace predicant::engines::slam {

/// States that mix small numbers with those that the formulas name. Most questions about a few predicates
/// have such a model, which saves a solver.
class Sampler {
 public:
  explicit Sampler(std::span<const ir::Expr> formulas);

  /// Whether the formulas are small, and ir::Valuation can evaluate them.
  bool is_usable() const { return is_usable_; }
  ir::Valuation next();

 private:
  std::vector<ir::Expr> variables_;
  std::vector<ir::Integer> numbers_{0, 1, 2};
  std::minstd_rand dice_;
  bool is_usable_ = true;
};

}  // namespace predicant::engines::slam

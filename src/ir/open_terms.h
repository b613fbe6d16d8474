#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// Evaluates expressions in one state, for many values of a few parameters, and builds no nodes. The logic is
/// Kleene's: a quantified formula and a cell that the state does not have are unknown.
class OpenTerms {
 public:
  using Value = std::optional<Integer>;
  using CellReader = std::function<Value(Expr array, const Integer& index)>;

  OpenTerms(std::span<const Expr> roots, std::span<const Expr> parameters);

  /// The largest parts of the roots that have no parameter and no quantifier.
  std::vector<Expr> closed_parts() const;
  void set_state(const std::function<Integer(Expr closed_part)>& value_of);
  void evaluate(std::span<const Integer> arguments, const CellReader& cells);
  const Value& value(size_t root) const { return values_[roots_[root]]; }

 private:
  struct Step {
    Expr node;
    uint32_t slot = 0;
    std::vector<uint32_t> operands;
  };

  Value compute(const Step& step, const CellReader& cells);

  std::vector<Step> closed_, steps_;
  std::vector<uint32_t> roots_;
  std::vector<Value> values_;  ///< The parameters come first.
  std::vector<Integer> operands_;
};

}  // namespace predicant::ir

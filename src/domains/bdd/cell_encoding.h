#pragma once

#include <unordered_set>

#include "bdd/bdd.h"
#include "domains/landmarks.h"

namespace predicant::domains {

/// Expressions as diagrams. A variable is coded by the number of its cell, where each constant that it is
/// given or tested for is a cell of its own. That is exact for flags and enumerations. A condition that the
/// cells do not decide gets a free bit.
class CellEncoding {
 public:
  /// The bits of a variable before and after a step alternate, from `first_bit` on.
  struct Code {
    std::vector<ir::Bounds> cells;
    unsigned first_bit = 0, width = 0;

    unsigned bit(unsigned index, bool is_next) const { return first_bit + 2 * index + (is_next ? 1 : 0); }
    bdd::Bdd::Cube cube(size_t cell, bool is_next) const;
    /// The last cell has all the numbers that are left over.
    bdd::Bdd is_in(size_t cell, bool is_next) const;
  };

  explicit CellEncoding(encode::BlockGraph& graph);

  /// Bits are handed out at first use, which keeps those that are used together close.
  const Code& code(ir::Expr variable);
  /// The variable whose bit this is; empty for a free bit.
  ir::Expr owner(unsigned bit) const { return owners_[bit]; }

  /// With the free bits quantified, it holds wherever the formula can.
  bdd::Bdd condition(ir::Expr formula);
  /// That the variable's next cell is one in which the value can lie.
  bdd::Bdd assignment(ir::Expr variable, ir::Expr value);
  /// Of a diagram over the variables' bits before a step.
  ir::Expr formula(const bdd::Bdd& region);

 private:
  /// Conditions that exclude one another, each with an interval that holds the term's value there.
  using Cases = std::vector<std::pair<ir::Bounds, bdd::Bdd>>;

  void translate(ir::Expr root);
  bdd::Bdd truth_of(ir::Expr node);
  Cases cases_of(ir::Expr node);
  Cases apply(ir::Expr node);
  bdd::Bdd free_bit();

  Landmarks landmarks_;
  std::unordered_set<ir::Expr> counters_;
  std::vector<ir::Expr> owners_;
  std::unordered_map<ir::Expr, Code> codes_;
  std::unordered_map<ir::Expr, bdd::Bdd> truths_;
  std::unordered_map<ir::Expr, Cases> cases_;
  std::unordered_map<bdd::Bdd, ir::Expr> formulas_;
};

}  // namespace predicant::domains

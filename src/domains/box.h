#pragma once

#include <unordered_map>
#include <vector>

#include "ir/expr.h"

namespace predicant::domains {

/// An interval for each of some Int terms, which are usually variables. Any other term has its own bounds.
class Box {
 public:
  struct Entry {
    ir::Expr term;
    ir::Expr low, high;  ///< Constants, which take less room than Integers and compare faster.

    ir::Bounds bounds() const { return {low.value(), high.value()}; }
    bool operator==(const Entry&) const = default;
  };

  /// Ordered by term.
  const std::vector<Entry>& entries() const { return entries_; }
  const Entry* find(ir::Expr term) const;
  ir::Bounds get(ir::Expr term) const;
  /// The term's only value, or an empty Expr.
  ir::Expr value(ir::Expr term) const;
  /// The interval must hold some value that the term can have.
  void set(ir::Expr term, const ir::Bounds& bounds);
  /// False, with the box unchanged, if no value would remain.
  bool restrict(ir::Expr term, const ir::Bounds& bounds);

  bool covers(const Box& other) const;
  Box hull(const Box& other) const;
  ir::Expr formula() const;
  size_t hash() const;
  bool operator==(const Box&) const = default;

 private:
  std::vector<Entry> entries_;
};

ir::Bounds intersection(const ir::Bounds& a, const ir::Bounds& b);
inline bool is_empty(const ir::Bounds& bounds) {
  return bounds.finite && bounds.low > bounds.high;
}
inline bool is_single(const ir::Bounds& bounds) {
  return bounds.finite && bounds.low == bounds.high;
}
/// The node's operator, which must not concern arrays, in interval arithmetic. Truth is 0 or 1.
ir::Bounds apply_to_intervals(ir::Expr node, std::span<const ir::Bounds* const> operands);
/// That the term lies in the interval.
ir::Expr lies_in(ir::Expr term, const ir::Bounds& bounds);

/// Evaluates expressions in the states of a box, which must not change meanwhile.
class BoxEvaluator {
 public:
  explicit BoxEvaluator(const Box& box);

  /// An interval that holds the term's value.
  const ir::Bounds& bounds(ir::Expr term);
  /// An expression that is equal in these states. It never enters a branch that the box rules out.
  ir::Expr simplify(ir::Expr root);

 private:
  ir::Bounds compute_bounds(ir::Expr node);
  ir::Expr decide(ir::Expr expr);

  const Box& box_;
  std::unordered_map<ir::Expr, ir::Bounds> bounds_;
  uint64_t serial_;
};

}  // namespace predicant::domains

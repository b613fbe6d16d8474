#pragma once

#include <deque>
#include <span>
#include <vector>

#include "encode/store.h"

namespace predicant::encode {

/// A path condition, as a link in a tree of them. Where paths join, what they assumed before they parted is
/// shared, so after a complete if-else the condition is again the one before it.
struct Condition {
  const Condition* before = nullptr;
  ir::Expr last;
  ir::Expr formula;  ///< The conjunction of `last` and all before it.
  uint32_t depth = 0;
  uint32_t id = 0;
};

/// All runs that arrive somewhere under the condition.
struct SymbolicState {
  const Condition* condition = nullptr;
  Store values;
};

/// Owns the conditions of one execution.
class ConditionTree {
 public:
  ConditionTree();

  const Condition* root() const { return &links_.front(); }
  /// Null if the assumption plainly contradicts the condition.
  const Condition* assume(const Condition* condition, ir::Expr assumption);
  /// One state for several whose conditions exclude one another.
  SymbolicState join(std::vector<SymbolicState> states);
  /// The longest condition with which all of them begin.
  const Condition* common_start(std::span<const Condition* const> conditions) const;

 private:
  const Condition* append(const Condition* condition, ir::Expr last);

  std::deque<Condition> links_;
};

}  // namespace predicant::encode

#pragma once

#include <map>
#include <memory>
#include <unordered_set>

#include "encode/blocks.h"
#include "ir/walk.h"

namespace predicant::encode {

/// The runs along a sequence of transitions, as a formula over the variables at its start and over symbols.
/// A path owns its continuations, so a prefix that comes up again is the same formula.
class Path {
 public:
  /// Values that a path does not keep past a loop head.
  struct Forgetting {
    Blocks& blocks;
    const std::unordered_set<ir::Expr>& variables;
  };

  /// The empty path from the states that satisfy `start`.
  explicit Path(ir::Expr start, const Forgetting* forgetting = nullptr)
      : forgetting_(forgetting), formula_(start) {}
  Path(const Path&) = delete;
  Path& operator=(const Path&) = delete;

  /// If the step goes over a recursive call, `callee` is a path from its entry to its exit.
  Path& then(const Transition& step, Path* callee = nullptr);

  ir::Expr formula() const { return formula_; }
  /// An expression over the program's variables, as it is at the end of the path.
  ir::Expr at_end(ir::Expr expr) { return before_ != nullptr ? at_end_(expr) : expr; }
  /// In the order in which runs make them.
  std::vector<ChoicePoint> choices();

 private:
  Path(Path& before, const Transition& step, Path* callee);

  const Forgetting* forgetting_;
  ir::Expr formula_;
  Path* before_ = nullptr;
  const Transition* step_ = nullptr;
  Path* callee_ = nullptr;
  /// Each renames the expressions of its part into this path's.
  ir::Rewriter in_step_, in_callee_, at_end_;
  std::map<std::pair<const Transition*, Path*>, std::unique_ptr<Path>> continuations_;
};

}  // namespace predicant::encode

#include "encode/path.h"

#include <algorithm>

#include "ir/build.h"

namespace predicant::encode {
namespace {

using ir::Expr;

/// Gives each symbol a new copy, and each of the program's variables its value. Values are computed only
/// when they are asked for, so a path pays nothing for the variables that it never reads.
ir::Rewriter renaming(std::function<Expr(Expr)> value_of) {
  return ir::Rewriter([value_of = std::move(value_of)](Expr node, std::span<const Expr> /*operands*/) {
    if (!node.is(ir::Op::Variable)) return Expr();
    return node.variable().role == ir::Variable::Role::Symbol ? ir::make_symbol_like(node) : value_of(node);
  });
}

}  // namespace

Path::Path(Path& before, const Transition& step, Path* callee)
    : forgetting_(before.forgetting_), before_(&before), step_(&step), callee_(callee) {
  in_step_ = renaming([this](Expr variable) { return before_->at_end(variable); });
  const bool forgets = forgetting_ != nullptr && forgetting_->blocks.is_loop_head(step.target);
  at_end_ = renaming([this, forgets](Expr variable) {
    if (forgets && forgetting_->variables.contains(variable)) return ir::make_symbol_like(variable);
    return in_step_(step_->values.get(variable));
  });
  formula_ = before.formula_;
  if (callee != nullptr) {
    // Not through in_step_, which must learn the callee's outputs before it rewrites anything that has them.
    in_callee_ =
        renaming([this](Expr variable) { return before_->at_end(step_->callee->at_entry.get(variable)); });
    step.callee->at_exit.for_each([&](Expr variable, Expr value) {
      if (value.is(ir::Op::Variable) && value.variable().role == ir::Variable::Role::Symbol) {
        in_step_.replace(value, in_callee_(callee->at_end(variable)));
      }
    });
    formula_ = formula_ && in_callee_(callee->formula_);
  }
  formula_ = formula_ && in_step_(step.guard);
}

Path& Path::then(const Transition& step, Path* callee) {
  std::unique_ptr<Path>& next = continuations_[{&step, callee}];
  if (!next) next.reset(new Path(*this, step, callee));
  return *next;
}

std::vector<ChoicePoint> Path::choices() {
  std::vector<Path*> prefixes;
  for (Path* path = this; path->before_ != nullptr; path = path->before_) prefixes.push_back(path);
  std::ranges::reverse(prefixes);
  std::vector<ChoicePoint> all;
  const auto append = [&](const std::vector<ChoicePoint>& choices, ir::Rewriter& rename) {
    for (const ChoicePoint& choice : choices) {
      all.push_back({choice.site, rename(choice.value), rename(choice.guard), choice.unassigned});
    }
  };
  for (Path* path : prefixes) {
    if (path->callee_ != nullptr) append(path->callee_->choices(), path->in_callee_);
    append(*path->step_->choices, path->in_step_);
  }
  return all;
}

}  // namespace predicant::encode

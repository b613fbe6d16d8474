#pragma once

#include <optional>

#include "analysis/slice.h"
#include "check/verdict.h"

namespace predicant::check {

/// A program without what a slice leaves out. It has the same functions and locations, and reaches every
/// error that the whole program does, but perhaps others too.
class SlicedProgram {
 public:
  /// Empty unless the slice holds every error and is closed under data and control dependence.
  static std::optional<SlicedProgram> cut(const ir::Program& whole, analysis::Slice slice);

  const ir::Program& program() const { return part_; }
  size_t removed_statements() const { return removed_statements_; }

  /// What a verdict on program() says about the whole. Empty if the whole has no such failing run.
  std::optional<Verdict> lift(Verdict verdict) const;

 private:
  SlicedProgram(const ir::Program& whole, analysis::Slice slice);

  void cut_function(ir::FunctionId id);
  ir::Call cut_call(const ir::Call& call) const;
  void describe_all_loops(std::vector<Invariant>& invariants) const;

  const ir::Program* whole_;
  analysis::Slice slice_;
  ir::Program part_;
  size_t removed_statements_ = 0;
};

}  // namespace predicant::check

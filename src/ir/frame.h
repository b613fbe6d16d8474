// `assigns` clauses before transform::lower_memory. Only that knows which variables hold memory, so until
// then a Bool symbol stands in the place of "nothing else has changed".
#pragma once

#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

/// `count` pieces of `size` bytes, `stride` bytes apart. It is empty unless the count is positive.
struct Span {
  Expr start, count;
  uint64_t stride = 0, size = 0;

  /// From the first byte to the last; not positive if it is empty.
  Expr bytes() const;
  bool operator==(const Span&) const = default;
};

struct Frame {
  FunctionId function = 0;
  /// What may change.
  std::vector<Expr> variables;
  std::vector<Span> spans;
  /// For a loop: the symbol of a Check that marks where it is entered, and the locals that exist there.
  Expr loop_entry;
  std::vector<Expr> locals;
};

Expr make_frame_symbol(Frame frame);
/// Null if the expression is no such symbol.
const Frame* frame_of(Expr symbol);

}  // namespace predicant::ir

// A proof's formulas as ACSL clauses. What the user has already written is left out, and so is what ACSL
// cannot say.
#pragma once

#include <string>
#include <vector>

#include "check/verdict.h"

namespace predicant::report {

struct Clauses {
  std::vector<std::string> facts;
  /// Where the facts say that memory is unchanged outside some ranges: those ranges, as `a[0 .. n - 1]`.
  std::vector<std::string> ranges;
  std::vector<ir::Expr> framed;  ///< The regions that `ranges` is about.
};

/// `known` may be empty.
Clauses clauses_for(ir::Expr formula, ir::Expr known, const ir::Program& program, ir::Site site);

/// What a round of a loop can write.
struct LoopWrites {
  std::vector<std::string> variables;  ///< Those that are in scope at its head.
  std::vector<ir::Expr> regions;
  std::vector<std::string> pointers;  ///< Through which it, or a function that it calls, may write them.
  bool has_unnamed = false;           ///< It writes a cell of memory that has no name there.
};

LoopWrites writes_of_loop(const ir::Program& program, ir::Site head);

}  // namespace predicant::report

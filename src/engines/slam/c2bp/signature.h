// All that the abstraction of a call knows about the callee.
#pragma once

#include <vector>

#include "engines/slam/c2bp/vocabulary.h"
#include "ir/program.h"

namespace predicant::engines::slam::c2bp {

/// For each function, the globals that a call of it can write, sorted.
using Writes = std::vector<std::vector<ir::Expr>>;

struct Signature {
  /// Over the function's parameters and the globals, as they are on entry.
  std::vector<ir::Expr> parameters;
  /// Over its result, the globals on return, and old values.
  std::vector<ir::Expr> results;

  bool operator==(const Signature&) const = default;
};

/// The roles of a function's predicates.
struct Interface {
  Signature signature;
  std::vector<ir::Expr> locals;    ///< Each predicate. Those that the parameters stand for come first.
  std::vector<unsigned> returned;  ///< For each result, its place among the locals.
};

Interface interface_of(const ir::Program& program, ir::FunctionId id, const std::vector<ir::Expr>& predicates,
                       const std::vector<ir::Expr>& written, const Vocabulary& globals);

/// The predicate on entry, where old values are present ones. Empty if it mentions a local that has none yet.
ir::Expr on_entry(const ir::Function& function, ir::Expr predicate);

}  // namespace predicant::engines::slam::c2bp

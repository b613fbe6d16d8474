#pragma once

#include <vector>

#include "ir/program.h"

namespace predicant::check {

/// What a call of a library model can do, on any of its paths.
struct ModelEffects {
  /// False if it may run the user's code, reach an error, or end the run.
  bool only_returns = true;
  /// The variables that it may set and that outlive the call, and its result.
  std::vector<ir::Expr> writes;

  static ModelEffects of(const ir::Program& program, ir::FunctionId model);
};

}  // namespace predicant::check

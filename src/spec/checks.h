#pragma once

#include <vector>

#include "ir/program.h"

namespace predicant::spec {

/// One way to fail at one place in the source. Macros and copies of functions give it several locations.
struct Check {
  ir::Violation violation;
  std::vector<ir::Site> sites;
};

/// The checks of an instrumented program, by position. Those of the library models come last.
std::vector<Check> checks_of(const ir::Program& program);

/// Makes a check that is known to fail no error any more, so that a search finds the others. A run that fails
/// it ends there, unless it has only passed a label or lost memory.
void retire(ir::Program& program, const Check& check);

}  // namespace predicant::spec

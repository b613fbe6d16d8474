#pragma once

#include <string>

#include "conditions/condition.h"

namespace predicant::conditions {

/// The source file at `path`, changed so that runs end where the condition says that they are safe. It has
/// every failing run of the original, with the same inputs and lines, and no new one.
std::string write_residual(const Condition& condition, const std::string& path);

}  // namespace predicant::conditions

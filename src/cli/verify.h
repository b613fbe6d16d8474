#pragma once

#include "cli/limits.h"
#include "cli/options.h"

namespace predicant::cli {

/// The `verify` command. Prints the result and ends the process, or throws.
[[noreturn]] void verify(const Options& options, const Limits& limits);

}  // namespace predicant::cli

#pragma once

#include <string>
#include <vector>

namespace predicant::cli {

/// Carries out a command line and ends the process.
[[noreturn]] void run(const std::vector<std::string>& arguments);

}  // namespace predicant::cli

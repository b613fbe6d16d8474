#pragma once

#include <string>

namespace predicant::report {

/// The word as a shell has to be given it, on one line and in valid UTF-8.
std::string shell_quote(const std::string& word);

}  // namespace predicant::report

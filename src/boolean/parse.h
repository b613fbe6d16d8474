#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "boolean/program.h"

namespace predicant::boolean {

/// For blocks (an `elsif` is a level) and, apart from them, for expressions.
constexpr unsigned deepest_nesting = 1000;
/// For the globals, and for the locals and the results of each procedure.
constexpr size_t most_variables = 10'000;
constexpr size_t most_statements = 1'000'000;

/// Reads a sequential Boolean program. `file` goes into positions. Throws ir::InputError.
Program parse(std::string_view text, std::string_view file, const std::string& main = "main");

}  // namespace predicant::boolean

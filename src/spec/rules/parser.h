#pragma once

#include <string_view>

#include "frontend/rule.h"

namespace predicant::spec {

/// docs/rules.md lists the same figures.
namespace rule_limits {
constexpr size_t file_bytes = size_t{1} << 20;
constexpr size_t handlers = 1'000;
constexpr size_t block_tokens = 5'000;
constexpr size_t nesting = 100;
constexpr unsigned argument = 127;
}  // namespace rule_limits

/// Finds the blocks of a rule, and what in them is not C. `file` only names positions.
/// Throws ir::InputError.
frontend::Rule parse_rule(std::string_view text, std::string_view file);

}  // namespace predicant::spec

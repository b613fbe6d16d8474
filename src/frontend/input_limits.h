// The largest input that the front end takes. docs/language.md lists the same figures.
#pragma once

#include <cstdint>

namespace predicant::frontend::limits {

constexpr uint64_t file_bytes = uint64_t{64} << 20;
constexpr unsigned bracket_depth = 2048;
/// Of statements, where each `else if` is one level deeper than the last.
constexpr unsigned statement_depth = 5'000;
/// Of one expression, where a bracketed part counts only if it is the longest.
constexpr unsigned expression_tokens = 50'000;
constexpr uint64_t object_bytes = uint64_t{1} << 40;

}  // namespace predicant::frontend::limits

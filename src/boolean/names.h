#pragma once

#include <string>
#include <string_view>

namespace predicant::boolean {

bool starts_identifier(char character);
bool continues_identifier(char character);
bool is_keyword(std::string_view word);

/// With a space for each line break or other control character, which is how a name in braces is read.
std::string on_one_line(std::string_view text);
/// As it is if it is an identifier; otherwise in braces, with each `}` doubled.
std::string spelled(std::string_view name);

}  // namespace predicant::boolean

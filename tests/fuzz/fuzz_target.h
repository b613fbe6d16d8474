// Each file here defines parse() for one parser. Any text is to be read, or refused with an ir::InputError.
#pragma once

#include <string_view>

namespace predicant::fuzz {

void parse(std::string_view text);

}  // namespace predicant::fuzz

#pragma once

#include "boolean/program.h"

namespace predicant::boolean {

/// Throws std::logic_error unless the program keeps to what program.h says. What parse() returns does.
void validate(const Program& program);

}  // namespace predicant::boolean

#pragma once

#include "ir/program.h"

namespace predicant::analysis {

/// Whether following every call would make the program both large and many times larger than it is.
bool explodes_when_inlined(const ir::Program& program);

}  // namespace predicant::analysis

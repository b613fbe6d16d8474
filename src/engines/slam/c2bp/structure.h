#pragma once

#include <vector>

#include "engines/slam/c2bp/sketch.h"

namespace predicant::engines::slam::c2bp {

/// The sketch as nested `if` and `while`, with a `goto` where those do not suffice. The function's own labels
/// are kept.
std::vector<boolean::Statement> structured(Sketch sketch, const ir::Function& function);

}  // namespace predicant::engines::slam::c2bp

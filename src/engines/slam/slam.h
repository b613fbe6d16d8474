#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// SLAM (Ball and Rajamani, 2002): C2BP abstracts, Bebop searches, and Newton confirms or refines.
check::Verdict run_slam(const Task& task);

}  // namespace predicant::engines

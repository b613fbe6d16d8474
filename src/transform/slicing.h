#pragma once

#include <span>

#include "analysis/slice.h"

namespace predicant::transform {

/// What the errors, and the variables in `watched`, depend on. check::SlicedProgram tests it and cuts it out.
analysis::Slice find_slice(const ir::Program& program, std::span<const ir::Expr> watched = {});

}  // namespace predicant::transform

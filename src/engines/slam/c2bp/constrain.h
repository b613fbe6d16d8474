#pragma once

#include <optional>

#include "boolean/trace.h"
#include "engines/slam/c2bp/procedure.h"

namespace predicant::engines::slam::c2bp {

/// If no step of the C program leads from a state like `before` to one like `after`: literals that suffice
/// to show it, none of them spare.
std::optional<Forbidden> refute(const Transition& transition, const boolean::Valuation& before,
                                const boolean::Valuation& after, CubeSearch& search);

}  // namespace predicant::engines::slam::c2bp

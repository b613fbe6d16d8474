#pragma once

#include "domains/analysis.h"

namespace predicant::domains {

/// The product of analyses. Each takes its steps under what the others know.
std::unique_ptr<Analysis> make_composite(std::vector<std::unique_ptr<Analysis>> parts);

}  // namespace predicant::domains

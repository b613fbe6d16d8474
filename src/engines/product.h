#pragma once

#include "engines/engine.h"

namespace predicant::engines {

/// The names that `--cpa` takes.
std::vector<std::string> domain_names();

/// Runs the product of one or more domains, whose names are separated by commas.
check::Verdict run_product(const std::string& list, const Task& task);

}  // namespace predicant::engines

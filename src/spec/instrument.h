#pragma once

#include <string>
#include <vector>

#include "ir/program.h"
#include "spec/properties.h"

namespace predicant::spec {

/// Makes every property a matter of reachability: each Check becomes a branch to an error location, or, if no
/// property asks for it, an assumption or nothing. Runs after transform::lower_memory. Adds what is assumed
/// absent to the program's assumptions, and returns notes for the user.
std::vector<std::string> instrument(ir::Program& program, const Properties& properties);

}  // namespace predicant::spec

// API usage rules: finding them by name, and telling which of their handlers come to nothing.
#pragma once

#include <string>
#include <vector>

#include "frontend/rule.h"
#include "ir/program.h"

namespace predicant::spec {

/// Each is the path of a .slic file, or the name of a shipped rule. Throws ir::InputError.
std::vector<frontend::Rule> read_rules(const std::vector<std::string>& paths_or_names);

/// A warning for each handler that no call in the lowered program leads to.
std::vector<std::string> warn_of_idle_handlers(const std::vector<frontend::Rule>& rules,
                                               const ir::Program& program);

}  // namespace predicant::spec

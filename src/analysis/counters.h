#pragma once

#include <unordered_set>

#include "ir/program.h"

namespace predicant::analysis {

/// The scalars that are computed from their own earlier values, as in `i++` or `p = p->next`. A fact
/// about one of them tends to hold in a single iteration only.
std::unordered_set<ir::Expr> find_counters(const ir::Program& program);

}  // namespace predicant::analysis

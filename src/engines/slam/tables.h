#pragma once

#include <optional>

#include "ir/program.h"

namespace predicant::engines::slam {

/// The program with the addresses in place of the global pointers that only its start-up code sets, such as
/// the entries of a dispatch table. Empty if there are few. It is only a guess at an equivalent program:
/// check evidence on the original.
std::optional<ir::Program> with_tables_folded(const ir::Program& program);

}  // namespace predicant::engines::slam

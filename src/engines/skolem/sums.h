#pragma once

#include <vector>

#include "engines/skolem/facts.h"

namespace predicant::engines::skolem {

/// For loops that add cells to a total, or a constant to the cell before: the sign of what is added, and the
/// closed forms that hold if it is the same in every round.
std::vector<Fact> guess_sums(const Survey& survey, const Cells& cells);

}  // namespace predicant::engines::skolem

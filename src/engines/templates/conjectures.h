#pragma once

#include "engines/templates/ranges.h"

namespace predicant::engines::templates {

/// For each fact up to that origin, the widest guards under which no state of the table refutes it, and the
/// linear relations that hold in all of them. What stayed `unproved` before is joined by the next best.
std::vector<Conjecture> conjectures(const Vocabulary& vocabulary, const Table& table, Fact::Origin origin,
                                    const std::set<ir::Expr>& unproved);

}  // namespace predicant::engines::templates

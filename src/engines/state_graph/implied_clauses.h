#pragma once

#include <map>

#include "engines/state_graph/abstraction.h"

namespace predicant::engines::state_graph {

/// The abstraction of a formula after Saidi and Shankar: `proved`, and the clauses of up to `longest`
/// literals that the formula implies. `meanings` says what the variables of the diagram stand for. If `goals`
/// is given, only the variables that are related to one of those formulas are tried.
bdd::Bdd implied_clauses(Abstraction& abstraction, smt::Solver& solver, ir::Expr formula,
                         const std::map<unsigned, ir::Expr>& meanings, bdd::Bdd proved, unsigned longest,
                         const std::optional<std::vector<ir::Expr>>& goals);

}  // namespace predicant::engines::state_graph

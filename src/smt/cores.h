#pragma once

#include <optional>
#include <vector>

#include "smt/solver.h"

namespace predicant::smt {

/// The indices of some `candidates` that contradict `background`, if they all do. None of them can be left
/// out, as far as the solver can tell within its time limit; the later ones are the first to go.
std::optional<std::vector<size_t>> minimal_core(Solver& solver, const std::vector<ir::Expr>& background,
                                                const std::vector<ir::Expr>& candidates);

}  // namespace predicant::smt

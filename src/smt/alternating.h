#pragma once

#include <optional>

#include "smt/solver.h"

namespace predicant::smt {

/// A solver that lets the Integers and Sat encodings take turns, with growing time slices, and starts the
/// next query with the one that won. Its Sat is always exact. Unless `first` is given, the first query
/// decides which one begins.
std::unique_ptr<Solver> make_alternating_solver(std::optional<Encoding> first = std::nullopt);

}  // namespace predicant::smt

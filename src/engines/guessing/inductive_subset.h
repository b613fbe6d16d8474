#pragma once

#include <chrono>
#include <optional>

#include "engines/guessing/candidates.h"
#include "smt/algebra/algebraic_solver.h"

namespace predicant::engines {

/// Formulas for each point of a graph.
using Facts = std::vector<std::vector<ir::Expr>>;

/// `proved`, which is inductive, and those of the candidates that are inductive together with it. `effort` is
/// for the linear ones; the others always get algebra. Nothing if time runs out.
std::optional<Facts> inductive_subset(encode::BlockGraph& graph, const Facts& proved,
                                      std::vector<Candidates> candidates, smt::Effort effort,
                                      std::chrono::milliseconds limit);

/// If the inductive facts exclude every error: an inductive part of them that still does, for each point.
std::optional<std::vector<ir::Expr>> safe_part(encode::BlockGraph& graph, const Facts& facts,
                                               std::chrono::milliseconds limit);

}  // namespace predicant::engines

#pragma once

#include <variant>
#include <vector>

#include "check/verdict.h"
#include "encode/blocks.h"

namespace predicant::check {

/// Evidence for TRUE: sets of states that hold the start, are closed under the program's blocks, and lead to
/// no error. The cases at the exit of a recursive function are its summary.
struct Proof {
  /// The states at the point that have the known values and satisfy the formula.
  struct Case {
    encode::Point point;
    encode::Store known;  ///< Expressions without variables. Empty at an exit.
    ir::Expr formula;
    /// The cases into which it leads. If there are none, all cases are tried.
    std::vector<size_t> successors;
  };

  encode::Granularity granularity = encode::Granularity::Loops;
  std::vector<Case> cases;
};

/// Encodes the program afresh and asks new solvers. True, or Unknown with the obligation that failed.
/// Quantified formulas are decided by their instances, so that the solver sees no quantifier.
Verdict check_proof(const ir::Program& program, const Proof& proof);

/// Whether the program branches on ir::any_cell(). A block may then send a run to an error, and lose its real
/// course, so blocks say what is reachable only if they reach no error at all.
bool branches_on_cells(const ir::Program& program);

/// The same as check_proof(), but the cases may lead to errors: they are only shown to hold all reachable
/// states. The verdict is Unknown, with the obligation that failed.
std::variant<std::vector<Invariant>, Verdict> check_invariants(const ir::Program& program,
                                                               const Proof& proof);

}  // namespace predicant::check

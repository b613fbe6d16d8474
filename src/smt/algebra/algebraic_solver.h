#pragma once

#include "smt/solver.h"

namespace predicant::smt {

/// How hard a solver tries to rule out a model in which products have impossible values.
enum class Effort : uint8_t {
  None,     ///< Products are only multiplied out.
  Algebra,  ///< It also draws the consequences of polynomial equalities, and bounds products by planes.
  Exact,    ///< If that settles nothing, the alternating solver gets the formula as it is.
};

/// A solver for polynomial identities, which are out of reach for circuits and often for Z3. Unsat is always
/// right; exact() says whether the last Sat was. On linear formulas it is the alternating solver.
std::unique_ptr<Solver> make_algebraic_solver(Effort effort);

}  // namespace predicant::smt

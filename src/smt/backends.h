// What make_solver() chooses from. For use within this module.
#pragma once

#include "smt/solver.h"

namespace predicant::smt {

std::unique_ptr<Solver> make_sat_solver();
/// For Integers or BitVectors.
std::unique_ptr<Solver> make_z3_solver(Encoding encoding);

/// Each check() calls this once.
void count_query();

}  // namespace predicant::smt

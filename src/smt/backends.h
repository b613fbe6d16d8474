// What make_solver() chooses from. For use within this module.
#pragma once

#include "smt/solver.h"

namespace predicant::smt {

/// Circuits alone.
std::unique_ptr<Solver> make_circuit_solver();
/// For Sat: circuits, in turns with a search over boxes.
std::unique_ptr<Solver> make_circuits_and_boxes_solver();
/// For Integers or BitVectors.
std::unique_ptr<Solver> make_z3_solver(Encoding encoding);

/// Integers, on Z3's older simplex for as long as the formulas are linear. That is several times faster at
/// telling the addresses of many reads apart.
std::unique_ptr<Solver> make_solver_for_many_reads();

/// The check() of each solver that make_solver() returns calls this once.
void count_query();

}  // namespace predicant::smt

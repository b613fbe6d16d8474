#pragma once

#include "smt/solver.h"

namespace predicant::smt {

/// A solver for formulas with quantifiers, on top of Encoding::Integers, which sees none. It names each
/// quantified formula by a Bool symbol, and asserts only instances and Skolem witnesses. Unsat is therefore
/// exact. Sat means that the model satisfies all the instances that it was willing to try: those at terms
/// that are at most `reach` steps from the terms of the formulas. A witness is one step, and any other new
/// term is two.
std::unique_ptr<Solver> make_instantiating_solver(unsigned reach = 2);

}  // namespace predicant::smt

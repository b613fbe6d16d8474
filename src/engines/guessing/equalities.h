#pragma once

#include "engines/guessing/samples.h"
#include "smt/algebra/polynomial.h"

namespace predicant::engines {

/// Polynomials with few, small coefficients that are zero in all plain states, up to the highest degree that
/// their number supports. None is a multiple of an earlier one.
std::vector<smt::Polynomial> fit_equalities(const Samples& samples, size_t most_degree);

}  // namespace predicant::engines

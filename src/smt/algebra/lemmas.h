// Valid formulas that rule out a model in which the symbols of a linearisation have impossible values. The
// model only selects them: each states all of its premises.
#pragma once

#include "ir/evaluate.h"
#include "smt/algebra/linearisation.h"

namespace predicant::smt {

/// Consequences of the equalities that the model uses to satisfy the formulas, which are in linear form.
std::vector<ir::Expr> algebraic_lemmas(const Linearisation& linearisation, std::span<const ir::Expr> formulas,
                                       ir::Valuation& model);

/// Planes that bound each product: at 0 and 1, and if none of those helps, at the model's own values.
std::vector<ir::Expr> tangent_lemmas(const Linearisation& linearisation, ir::Valuation& model);

}  // namespace predicant::smt

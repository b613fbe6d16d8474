#pragma once

#include <map>

#include "check/verdict.h"
#include "encode/obligations.h"

namespace predicant::check {

/// Evidence for TRUE, by Floyd and Hoare. The formulas may be quantified, and so may the program's
/// conditions.
struct Annotations {
  std::set<ir::FunctionId> separate;            ///< The functions whose calls are replaced by contracts.
  std::map<encode::Anchor, ir::Expr> formulas;  ///< What is left out is true.
};

/// "the invariant at file:line is not inductive", or the like.
std::string describe_failure(const ir::Program& program, const encode::Obligation& obligation);

/// Encodes the program afresh, and shows each obligation: exactly, or if it has quantifiers, from their
/// instances, so that the solver sees none. True, or Unknown with the obligation that failed.
Verdict check_annotations(const ir::Program& program, const Annotations& annotations);

}  // namespace predicant::check

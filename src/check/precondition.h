#pragma once

#include "check/annotations.h"

namespace predicant::check {

/// The program with only those runs in which the formula, over the entry function's parameters and the
/// globals, holds when that function is first called. The hint of its contract gets the formula too.
ir::Program assuming(ir::Program program, ir::Expr precondition);

/// As check_annotations(), for those runs. A True names the precondition.
Verdict check_precondition(const ir::Program& program, ir::Expr precondition, const Annotations& annotations);

}  // namespace predicant::check

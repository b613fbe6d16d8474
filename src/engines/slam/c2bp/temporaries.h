// The front end's temporaries are no business of whoever writes predicates.
#pragma once

#include "engines/slam/c2bp/signature.h"
#include "ir/program.h"

namespace predicant::engines::slam::c2bp {

/// Replaces each read of a temporary by its value, where that has not changed since: `t = p->val; [t > v]`
/// becomes `t = p->val; [p->val > v]`. Nothing is carried past a loop head, so loop invariants stay the same.
ir::Program with_temporaries_folded(ir::Program program, const Writes& writes);

}  // namespace predicant::engines::slam::c2bp

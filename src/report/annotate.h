#pragma once

#include <string>

#include "check/verdict.h"
#include "report/result.h"

namespace predicant::report {

/// The file, with the invariants, contracts and preconditions of a TRUE as ACSL. Nothing else of it changes.
AnnotatedSource annotate(const check::Verdict& verdict, const ir::Program& program, const std::string& path);

}  // namespace predicant::report

#pragma once

#include "frontend/annotations.h"

namespace predicant::spec {

/// Reads the clauses of docs/contracts.md. Throws ir::InputError, also for all the rest of ACSL.
std::vector<frontend::Clause> read_clauses(const frontend::Annotation& annotation,
                                           frontend::Vocabulary& vocabulary, const ir::Program& program);

}  // namespace predicant::spec

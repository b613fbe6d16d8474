// Predicate files: `global { locked, n > 0 }  partition { curr == NULL, curr->val > v }`.
#pragma once

#include <string>

#include "ir/predicate_map.h"
#include "ir/program.h"

namespace predicant::spec {

/// For a program whose memory is lowered. Throws ir::InputError.
ir::PredicateMap read_predicates(const std::string& path, const ir::Program& program);
/// The text of a file that read_predicates() turns into equivalent predicates.
std::string write_predicates(const ir::PredicateMap& predicates, const ir::Program& program);

}  // namespace predicant::spec

// Bebop's reachable states at a label, read through the predicates, are an invariant of the C program.
#pragma once

#include <string>
#include <vector>

#include "engines/slam/abstractor.h"

namespace predicant::engines::slam {

struct LabelInvariant {
  ir::Site site;
  std::vector<ir::Expr> conjuncts;  ///< None says nothing; a false one, that no run gets here.
  /// The equalities and disequalities between its pointer variables that it implies, but does not state.
  std::vector<ir::Expr> aliasing;
};

struct LabelInvariants {
  std::vector<LabelInvariant> invariants;
  std::string doubt;  ///< Why the checker did not confirm all that they say. Empty if it did.
};

/// `program` is the one that the abstractor was given.
LabelInvariants invariants_at(const std::vector<ir::Site>& sites, Abstractor& abstractor,
                              const ir::Program& program);

}  // namespace predicant::engines::slam

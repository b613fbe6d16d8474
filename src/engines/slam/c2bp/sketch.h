// A procedure's control flow with what the predicates cannot see taken out: the first step to a readable
// text.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/slam/c2bp/procedure.h"

namespace predicant::engines::slam::c2bp {

/// Nodes keep the numbers of their locations, but many can no longer be reached.
struct Sketch {
  struct Arc {
    boolean::Expr guard;
    std::vector<boolean::Statement> statements;  ///< After the guard.
    ir::LocationId target = 0;
    std::string comment;  ///< On the guard.
  };
  struct Node {
    std::vector<Arc> arcs;  ///< A guard that is not true is found only where there are several.
    std::optional<boolean::Statement> ending;
  };

  std::vector<Node> nodes;
};

/// The statements have comments that name their source lines.
Sketch sketch_of(ProcedureAbstraction& abstraction, const ir::Program& program, ir::FunctionId id);

/// Whether just one of the guards holds in each state.
bool are_opposite(const Sketch::Arc& first, const Sketch::Arc& second);
/// The statements, after an `assume` of the guard unless that is true.
std::vector<boolean::Statement> guarded_statements(Sketch::Arc arc);

}  // namespace predicant::engines::slam::c2bp

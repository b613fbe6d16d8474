// A program as a system of guarded commands. The paths between two control points that have the same effect
// are one command, so each case of a protocol's switch stays apart from the others.
#pragma once

#include <map>
#include <vector>

#include "engines/state_graph/steps.h"

namespace predicant::engines::state_graph {

using encode::PointId;

/// Its expressions are over the variables at the source, and over symbols for what it chooses.
struct Command {
  PointId source = 0, target = 0;
  ir::Expr guard;
  encode::Store values;  ///< Of the variables that are live at the target.
  /// Of its assignments; of the failing statement if it leads to an error; else of all its statements.
  std::vector<ir::Position> lines;
  bool breaks_claim = false;  ///< It leads to the error point because the user's invariant does not hold.
};

struct System {
  std::vector<Command> commands;
  /// For each control point that commands lead to: variables that are constant there, and variables of the
  /// memory model that are fixed functions of the user's. The commands have these values built in.
  std::map<PointId, encode::Store> known;
};

System commands_of(const Steps& steps);

}  // namespace predicant::engines::state_graph

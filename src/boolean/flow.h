#pragma once

#include <unordered_map>
#include <vector>

#include "boolean/program.h"

namespace predicant::boolean {

/// The control flow of a valid program. Each statement is a node. Each procedure has two more, its ends: one
/// that runs reach by returning, and one that they reach, with their state unchanged, when an assertion or a
/// callee fails.
struct Flow {
  struct Edge {
    unsigned from = 0;
    unsigned to = 0;
    bool taken = true;  ///< The value of the condition. For a call, whether it returns.
  };
  struct Node {
    const Statement* statement = nullptr;  ///< Null at an end.
    unsigned procedure = 0;
    std::vector<Edge> out, in;
    /// An order of work that repeats little: callees come before callers, and a loop before what follows it.
    unsigned rank = 0;

    bool is_call() const { return statement != nullptr && statement->kind == Kind::Call; }
  };
  struct Routine {
    unsigned start = 0;
    unsigned exit = 0;
    unsigned failure = 0;
    std::vector<unsigned> calls;    ///< The nodes of this procedure that are calls.
    std::vector<unsigned> callers;  ///< The nodes that call it.
  };

  explicit Flow(const Program& program);

  /// The end of the callee at which a run takes this edge of a call.
  unsigned end_of_callee(const Edge& edge) const {
    const Routine& callee = routines[nodes[edge.from].statement->callee];
    return edge.taken ? callee.exit : callee.failure;
  }
  /// The edge of a call that runs take from that end of the callee.
  const Edge& edge_after(unsigned call, unsigned end) const { return nodes[call].out[returns(end) ? 0 : 1]; }
  bool returns(unsigned end) const { return routines[nodes[end].procedure].exit == end; }

  std::vector<Node> nodes;
  std::vector<Routine> routines;  ///< By procedure.
  std::unordered_map<const Statement*, unsigned> node_of;
};

}  // namespace predicant::boolean

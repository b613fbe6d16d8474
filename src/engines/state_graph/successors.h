// The ways to compute abstract successors. Each holds on to the predicates that it was made with.
#pragma once

#include <functional>
#include <memory>

#include "engines/state_graph/abstraction.h"

namespace predicant::engines::state_graph {

class Successors {
 public:
  /// Gets an index into the frontier, and a successor of that state. False ends the expansion.
  using Sink = std::function<bool(size_t from, const Cube& to)>;

  virtual ~Successors() = default;
  /// The frontier has states at the command's source that this object gave, or the empty cube of the start.
  virtual void expand(size_t command, const std::vector<Cube>& frontier, const Sink& sink) = 0;
};

/// Graf and Saidi, 1997: one partial cube for each state and command, for at most 2n + 1 queries. If it
/// `splits`, that cube is replaced by the consistent full cubes below it.
std::unique_ptr<Successors> make_cube_successors(Abstraction& abstraction, bool splits);

/// Das, Dill and Park, 1999: exactly the full cubes that a command leads to, for a whole frontier at once.
std::unique_ptr<Successors> make_enumerated_successors(Abstraction& abstraction);

/// Saidi and Shankar, 1999: each command is abstracted once, to the clauses over current and next predicates
/// that it implies. Successors then take no solver.
std::unique_ptr<Successors> make_clause_successors(Abstraction& abstraction, unsigned longest_clause);

/// All-SMT: tells `visit` each vector of truth values that `formulas` can have where the facts hold, until it
/// returns false, which is then the result. Throws GaveUp.
bool for_each_valuation(Abstraction& abstraction, smt::Solver& solver, std::vector<ir::Expr> facts,
                        const std::vector<ir::Expr>& formulas,
                        const std::function<bool(const std::vector<bool>&)>& visit);

}  // namespace predicant::engines::state_graph

#include "analysis/writes.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace predicant::analysis {

using ir::Expr;

std::vector<std::vector<Expr>> written_globals_by_function(const ir::Program& program,
                                                           const CallGraph& calls) {
  std::vector<std::vector<Expr>> written(program.functions.size());
  for (bool again = true; again;) {
    again = false;
    for (const ir::FunctionId id : calls.bottom_up()) {
      std::vector<ir::LocationId> all(program.functions[id].locations.size());
      std::iota(all.begin(), all.end(), ir::Function::entry);
      std::vector<Expr> found = written_at(program.functions[id], all, written);
      std::erase_if(found, [](Expr variable) { return variable.variable().owner != ir::no_function; });
      again |= found != written[id];
      written[id] = std::move(found);
    }
  }
  return written;
}

std::vector<Expr> written_at(const ir::Function& function, std::span<const ir::LocationId> locations,
                             const std::vector<std::vector<Expr>>& written_globals) {
  std::set<Expr> written;
  std::set<ir::FunctionId> callees;
  for (const ir::LocationId location : locations) {
    for (const ir::Edge& edge : function.locations[location].edges) {
      for (const Expr target : ir::targets_of(edge.statement)) written.insert(target);
      if (const auto* call = std::get_if<ir::Call>(&edge.statement)) callees.insert(call->callee);
    }
  }
  for (const ir::FunctionId callee : callees)
    written.insert(written_globals[callee].begin(), written_globals[callee].end());
  return {written.begin(), written.end()};
}

}  // namespace predicant::analysis

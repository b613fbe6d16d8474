#include "check/machine/model_effects.h"

#include <set>

namespace predicant::check {

ModelEffects ModelEffects::of(const ir::Program& program, ir::FunctionId model) {
  std::set<ir::FunctionId> functions;
  std::set<ir::Expr> targets;
  std::set<ir::Site> seen;
  std::vector<ir::Site> pending{{model, ir::Function::entry}};
  while (!pending.empty()) {
    const ir::Site site = pending.back();
    pending.pop_back();
    if (!seen.insert(site).second) continue;
    functions.insert(site.function);
    const std::vector<ir::Edge>& edges = program.at(site).edges;
    const bool is_dead_end = edges.empty() && site.location != ir::Function::exit;
    if (is_dead_end || !program.functions[site.function].is_model) return {.only_returns = false};
    for (const ir::Edge& edge : edges) {
      if (const auto* assume = std::get_if<ir::Assume>(&edge.statement);
          assume && assume->condition.is_false()) {
        if (edges.size() == 1) return {.only_returns = false};
        continue;
      }
      if (const auto* call = std::get_if<ir::Call>(&edge.statement)) {
        pending.push_back({call->callee, ir::Function::entry});
      }
      for (const ir::Expr target : ir::targets_of(edge.statement)) targets.insert(target);
      pending.push_back({site.function, edge.target});
    }
  }

  std::erase_if(targets, [&](ir::Expr target) { return functions.contains(target.variable().owner); });
  if (const ir::Expr result = program.functions[model].result) targets.insert(result);
  return {.writes = {targets.begin(), targets.end()}};
}

}  // namespace predicant::check

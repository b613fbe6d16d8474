#include "analysis/counters.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "analysis/components.h"
#include "ir/walk.h"

namespace predicant::analysis {

using ir::Expr;

std::unordered_set<Expr> find_counters(const ir::Program& program) {
  std::unordered_map<Expr, uint32_t> numbers;
  for (const Expr variable : program.variables) numbers.emplace(variable, numbers.size());
  Adjacency sources(numbers.size());
  std::vector<std::pair<uint32_t, uint32_t>> computed;
  const auto flow = [&](Expr target, Expr value) {
    if (target.sort() != ir::Sort::Int) return;
    for (const Expr source : ir::variables_of(value)) {
      if (source.sort() != ir::Sort::Int || !numbers.contains(source)) continue;
      sources[numbers.at(target)].push_back(numbers[source]);
      const bool is_copy = value == source || value.is(ir::Op::Ite);
      if (!is_copy) computed.emplace_back(numbers[target], numbers[source]);
    }
  };
  for (const ir::Function& function : program.functions) {
    for (const ir::Location& location : function.locations) {
      if (location.edges.empty()) continue;
      const ir::Statement& statement = location.edges[0].statement;
      if (const auto* assign = std::get_if<ir::Assign>(&statement)) flow(assign->target, assign->value);
      if (const auto* call = std::get_if<ir::Call>(&statement)) {
        const ir::Function& callee = program.functions[call->callee];
        for (size_t i = 0; i < callee.parameters.size(); ++i) flow(callee.parameters[i], call->arguments[i]);
        if (call->result) flow(call->result, callee.result);
      }
    }
  }

  std::vector<uint32_t> all(sources.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<uint32_t> leader(sources.size());
  for (const std::vector<uint32_t>& component : strong_components(sources, all)) {
    for (const uint32_t member : component) leader[member] = component.front();
  }
  std::vector<bool> counts(sources.size());
  for (const auto& [target, source] : computed) {
    if (leader[target] == leader[source]) counts[leader[target]] = true;
  }
  std::unordered_set<Expr> counters;
  for (const auto& [variable, number] : numbers) {
    if (counts[leader[number]]) counters.insert(variable);
  }
  return counters;
}

}  // namespace predicant::analysis

#include "engines/slam/c2bp/temporaries.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "analysis/loops.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {
namespace {

using ir::Expr;
using Values = std::map<Expr, Expr>;

constexpr size_t most_nodes_in_value = 64;
constexpr size_t most_values = 64;

bool is_temporary(Expr node) {
  return node.is(ir::Op::Variable) && node.variable().role == ir::Variable::Role::Temporary &&
         !node.variable().is_array && node.variable().owner != ir::no_function;
}

void fold(ir::Statement& statement, const Values& values) {
  if (values.empty()) return;
  ir::Rewriter rewrite;
  for (const auto& [temporary, value] : values) rewrite.replace(temporary, value);
  if (auto* assume = std::get_if<ir::Assume>(&statement)) assume->condition = rewrite(assume->condition);
  if (auto* assign = std::get_if<ir::Assign>(&statement)) assign->value = rewrite(assign->value);
  if (auto* call = std::get_if<ir::Call>(&statement)) {
    for (Expr& argument : call->arguments) argument = rewrite(argument);
  }
}

void step_over(const ir::Statement& statement, const Writes& writes, Values& values) {
  const std::vector<Expr> targets = ir::targets_of(statement);
  const auto* call = std::get_if<ir::Call>(&statement);
  if (targets.empty() && call == nullptr) return;
  const auto changes = [&](Expr variable) {
    return std::ranges::count(targets, variable) != 0 ||
           (call != nullptr && std::ranges::binary_search(writes[call->callee], variable));
  };
  std::erase_if(values, [&](const auto& entry) {
    return changes(entry.first) || std::ranges::any_of(ir::variables_of(entry.second), changes);
  });
  const auto* assign = std::get_if<ir::Assign>(&statement);
  if (assign == nullptr || !is_temporary(assign->target) || values.size() >= most_values) return;
  const std::vector<Expr> nodes = ir::nodes_of(assign->value);
  if (nodes.size() <= most_nodes_in_value && std::ranges::count(nodes, assign->target) == 0 &&
      is_plain(assign->value)) {
    values.emplace(assign->target, assign->value);
  }
}

void fold_in(ir::Function& function, const Writes& writes) {
  const analysis::LoopStructure loops(function);
  std::unordered_map<Expr, uint32_t> last_read;
  for (const ir::LocationId location : loops.order()) {
    for (const ir::Edge& edge : function.locations[location].edges) {
      for (const Expr node : ir::nodes_of(ir::operands_of(edge.statement))) {
        if (is_temporary(node)) last_read[node] = loops.rank(location);
      }
    }
  }
  std::vector<std::optional<Values>> available(function.locations.size());
  for (const ir::LocationId location : loops.order()) {
    Values here = std::exchange(available[location], std::nullopt).value_or(Values{});
    std::erase_if(here, [&](const auto& entry) {
      return loops.is_head(location) || last_read[entry.first] < loops.rank(location);
    });
    for (ir::Edge& edge : function.locations[location].edges) {
      Values after = here;
      fold(edge.statement, after);
      step_over(edge.statement, writes, after);
      std::optional<Values>& there = available[edge.target];
      if (there)
        std::erase_if(after, [&](const auto& entry) { return std::ranges::count(*there, entry) == 0; });
      there = std::move(after);
    }
  }
}

}  // namespace

ir::Program with_temporaries_folded(ir::Program program, const Writes& writes) {
  for (ir::Function& function : program.functions) fold_in(function, writes);
  return program;
}

}  // namespace predicant::engines::slam::c2bp

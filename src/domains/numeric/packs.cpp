#include "domains/numeric/packs.h"

#include <map>
#include <optional>
#include <utility>

#include "analysis/counters.h"
#include "domains/landmarks.h"
#include "ir/walk.h"

namespace predicant::domains {
namespace {

using ir::Expr;

constexpr size_t largest_pack = 8;

/// The sets of variables between which the statement makes or tests a relation.
std::vector<std::vector<Expr>> meetings_in(const ir::Statement& statement, const ir::Program& program) {
  std::vector<std::vector<Expr>> meetings;
  const auto assign = [&](Expr target, Expr value) {
    meetings.emplace_back(ir::variables_of(value)).push_back(target);
  };
  if (const auto* assignment = std::get_if<ir::Assign>(&statement)) {
    assign(assignment->target, assignment->value);
  } else if (const auto* assumption = std::get_if<ir::Assume>(&statement)) {
    for (const Expr atom : ir::atoms_of(assumption->condition)) meetings.push_back(ir::variables_of(atom));
  } else if (const auto* call = std::get_if<ir::Call>(&statement)) {
    const ir::Function& callee = program.functions[call->callee];
    for (size_t i = 0; i < callee.parameters.size(); ++i) assign(callee.parameters[i], call->arguments[i]);
    if (call->result) assign(call->result, callee.result);
  }
  return meetings;
}

}  // namespace

Packs::Packs(encode::BlockGraph& graph) {
  for (encode::PointId point = 0; point < graph.size(); ++point) {
    for (const Expr variable : live_scalars(graph, point)) {
      if (pack_of_.try_emplace(variable, packs_.size()).second) packs_.push_back({variable});
    }
  }
  const ir::Program& program = graph.program();
  for (const ir::Function& function : program.functions) {
    for (const ir::Location& location : function.locations) {
      if (location.edges.empty()) continue;
      for (const std::vector<Expr>& meeting : meetings_in(location.edges[0].statement, program))
        unite(meeting);
    }
  }
  const std::unordered_set<Expr> counters = analysis::find_counters(program);
  std::map<ir::FunctionId, std::vector<Expr>> by_owner;
  for (const Expr variable : program.variables) {
    if (counters.contains(variable)) by_owner[variable.variable().owner].push_back(variable);
  }
  for (const auto& [owner, variables] : by_owner) unite(variables);
}

void Packs::unite(const std::vector<Expr>& variables) {
  std::optional<size_t> first;
  for (const Expr variable : variables) {
    const auto found = pack_of_.find(variable);
    if (found == pack_of_.end()) continue;
    const size_t other = found->second;
    if (!first) first = other;
    if (other == *first || packs_[*first].size() + packs_[other].size() > largest_pack) continue;
    for (const Expr member : std::exchange(packs_[other], {})) {
      pack_of_[member] = *first;
      packs_[*first].push_back(member);
    }
  }
}

std::vector<Pack> Packs::divide(const std::vector<Expr>& variables) const {
  std::map<size_t, Pack> parts;
  for (const Expr variable : variables) {
    parts[variables.size() <= largest_pack ? 0 : pack_of_.at(variable)].push_back(variable);
  }
  std::vector<Pack> packs;
  for (auto& [index, pack] : parts) packs.push_back(std::move(pack));
  return packs;
}

}  // namespace predicant::domains

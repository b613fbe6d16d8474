// Pointers from outside the program: results of functions without a body, and what those leave in memory.
//
// Such a pointer may lead to any part of any object whose address the outside can know. To unify all of those
// would lay every struct over every other. They keep their nodes instead, and are marked as shared: their
// fields are then stored together, by address.
#include <numeric>
#include <set>

#include "analysis/points_to_solver.h"

namespace predicant::analysis {

using namespace ir;

/// The front end says which globals the outside can see by a model that overwrites them. It need not be
/// called.
void PointsToSolver::expose_globals() {
  std::set<Expr> variables;
  for (const Function& function : program_.functions) {
    if (!function.is_model) continue;
    for (const Location& location : function.locations) {
      for (const Edge& edge : location.edges) {
        const auto* havoc = std::get_if<Havoc>(&edge.statement);
        if (havoc != nullptr && havoc->choice == Choice::ExternalWrite &&
            havoc->target.variable().owner == no_function && result_.slot_of(havoc->target))
          variables.insert(havoc->target);
        const auto* bytes = std::get_if<HavocBytes>(&edge.statement);
        if (bytes != nullptr && bytes->choice == Choice::ExternalWrite && result_.slot_of(bytes->destination))
          graph_.node(pointee(bytes->destination)).flags |= MemoryNode::Exposed;
      }
    }
  }
  result_.shared_variables_.assign(variables.begin(), variables.end());
  for (const Expr variable : variables)
    if (variable.type().is_pointer()) graph_.node(pointee(variable)).flags |= MemoryNode::Exposed;
  if (!has_input_pointer_) return;
  // An input has any value at all, so also that of any pointer that the program keeps.
  for (const auto& [value, slot] : result_.slots_) {
    if (value.is(Op::Variable) && value.type().is_pointer())
      graph_.node(graph_.target(slot)).flags |= MemoryNode::Exposed;
  }
}

/// A call through a pointer from outside may lead to each function that the outside knows.
bool PointsToSolver::offer_functions() {
  std::vector<Cell> cells;
  for (const auto& [site, bound] : result_.callees_) {
    const Cell cell = pointee(std::get<IndirectCall>(program_.at(site).edges[0].statement).pointer);
    if (result_.is_shared(cell.node)) cells.push_back(cell);
  }
  if (cells.empty()) return false;
  for (NodeId id = 0; id < graph_.nodes().size(); ++id)
    if (!graph_.nodes()[id].functions.empty() && result_.is_shared(id)) cells.push_back({id});
  bool changed = false;
  for (const Cell cell : cells) {
    if (graph_.resolve(cell).node == graph_.resolve(cells[0]).node) continue;
    graph_.unify(cells[0], cell);
    changed = true;
  }
  return changed;
}

bool PointsToSolver::follow_outside() {
  for (const MemoryNode& node : graph_.nodes())
    result_.uses_outside_ |= node.has(MemoryNode::Outside) && node.has(MemoryNode::Accessed);
  for (const auto& [site, bound] : result_.callees_) {
    const auto& call = std::get<IndirectCall>(program_.at(site).edges[0].statement);
    result_.uses_outside_ |= graph_.node(pointee(call.pointer)).has(MemoryNode::Outside);
  }
  if (!result_.follows_outside_ || !result_.uses_outside_) return false;

  expose_globals();
  bool changed = false;
  for (NodeId id = 0; id < graph_.nodes().size(); ++id) {
    if (!graph_.nodes()[id].has(MemoryNode::Exposed) || graph_.nodes()[id].has(MemoryNode::Outside)) continue;
    graph_.node({id}).flags |= MemoryNode::Outside | MemoryNode::Foreign;
    changed = true;
  }
  return offer_functions() || changed;
}

void PointsToSolver::align_shared_fields() {
  std::vector<SlotId> numbers;
  for (NodeId id = 0; id < graph_.nodes().size(); ++id) {
    if (!result_.is_shared(id)) continue;
    for (const auto& [start, field] : graph_.nodes()[id].fields) {
      graph_.slot(field.slot).read = true;
      if (!graph_.granule_type(field.slot).is_pointer()) numbers.push_back(field.slot);
    }
  }
  int64_t granule = 0;
  bool mixed = false;
  for (const SlotId slot : numbers) {
    granule = std::gcd(granule, graph_.slot(slot).granule);
    mixed |= graph_.granule_type(slot) != graph_.granule_type(numbers[0]);
  }
  for (const SlotId slot : numbers) {
    graph_.slot(slot).granule = granule;
    graph_.slot(slot).mixed |= mixed;
  }
}

}  // namespace predicant::analysis

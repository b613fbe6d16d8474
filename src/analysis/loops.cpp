#include "analysis/loops.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "analysis/components.h"

namespace predicant::analysis {

LoopStructure::LoopStructure(const ir::Function& function)
    : rank_(function.locations.size(), none), last_rank_(rank_), enclosing_(rank_) {
  std::vector<ir::LocationId> all(function.locations.size());
  std::iota(all.begin(), all.end(), ir::Function::entry);
  arrange(function, all);
}

/// Orders what the first member reaches among the members. If that one is placed already, it is the head of
/// the loop that they form, and the edges back to it are left out.
void LoopStructure::arrange(const ir::Function& function, const std::vector<ir::LocationId>& members) {
  std::unordered_map<ir::LocationId, uint32_t> index;
  for (uint32_t i = 0; i < members.size(); ++i) index.emplace(members[i], i);
  Adjacency graph(members.size());
  for (uint32_t i = 0; i < members.size(); ++i) {
    // Reversed, so that the first branch comes first in the order.
    for (const ir::Edge& edge : std::views::reverse(function.locations[members[i]].edges)) {
      const auto target = index.find(edge.target);
      if (target != index.end() && rank_[edge.target] == none) graph[i].push_back(target->second);
    }
  }
  const ir::LocationId head = rank_[members.front()] == none ? none : members.front();
  auto components = strong_components(graph, {0});
  for (auto& component : std::views::reverse(components)) {
    const bool is_loop = is_cyclic(graph, component);
    for (uint32_t& member : component) member = members[member];
    const ir::LocationId first = component.front();
    if (rank_[first] != none) continue;
    rank_[first] = order_.size();
    enclosing_[first] = head;
    order_.push_back(first);
    if (is_loop) {
      arrange(function, component);
      last_rank_[first] = order_.size() - 1;
    }
  }
}

}  // namespace predicant::analysis

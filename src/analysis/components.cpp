#include "analysis/components.h"

#include <algorithm>

namespace predicant::analysis {

std::vector<std::vector<uint32_t>> strong_components(const Adjacency& graph,
                                                     const std::vector<uint32_t>& roots) {
  constexpr uint32_t unvisited = 0;
  constexpr uint32_t finished = UINT32_MAX;
  struct Visit {
    uint32_t node;
    uint32_t height;
    size_t next = 0;
  };
  std::vector<std::vector<uint32_t>> components;
  std::vector<uint32_t> low(graph.size(), unvisited);  // the lowest height on `open` that a node reaches
  std::vector<uint32_t> open;
  std::vector<Visit> path;
  const auto enter = [&](uint32_t node) {
    open.push_back(node);
    low[node] = open.size();
    path.push_back({node, low[node]});
  };

  for (const uint32_t root : roots) {
    if (low[root] == unvisited) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      if (visit.next < graph[visit.node].size()) {
        const uint32_t successor = graph[visit.node][visit.next];
        if (low[successor] == unvisited) {
          enter(successor);
        } else {
          low[visit.node] = std::min(low[visit.node], low[successor]);
          ++visit.next;
        }
        continue;
      }
      if (low[visit.node] == visit.height) {
        components.emplace_back(open.begin() + visit.height - 1, open.end());
        open.resize(visit.height - 1);
        for (const uint32_t member : components.back()) low[member] = finished;
      }
      path.pop_back();
    }
  }
  return components;
}

bool is_cyclic(const Adjacency& graph, const std::vector<uint32_t>& component) {
  return component.size() > 1 || std::ranges::count(graph[component[0]], component[0]) != 0;
}

}  // namespace predicant::analysis

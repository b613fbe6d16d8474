#pragma once

#include <cstdint>
#include <vector>

namespace predicant::analysis {

/// The successors of each node, by number.
using Adjacency = std::vector<std::vector<uint32_t>>;

/// The strongly connected components that the roots reach (Tarjan, without recursion). A component comes
/// before those that lead to it, and starts with the node through which the search entered it.
std::vector<std::vector<uint32_t>> strong_components(const Adjacency& graph,
                                                     const std::vector<uint32_t>& roots);

/// Whether a strongly connected component contains a cycle.
bool is_cyclic(const Adjacency& graph, const std::vector<uint32_t>& component);

}  // namespace predicant::analysis

#include "analysis/slice.h"

#include <algorithm>

namespace predicant::analysis {

using ir::LocationId;

std::vector<Shortcut> find_shortcuts(const ir::Function& function, const std::vector<bool>& kept) {
  std::vector<Shortcut> shortcuts(function.locations.size());
  std::vector<std::vector<LocationId>> sources(function.locations.size());
  std::vector<LocationId> queue;
  for (LocationId location = 0; location < function.locations.size(); ++location) {
    for (const ir::Edge& edge : function.locations[location].edges) sources[edge.target].push_back(location);
    if (!kept[location]) continue;
    shortcuts[location].end = location;
    queue.push_back(location);
  }
  for (size_t next = 0; next < queue.size(); ++next) {
    const LocationId location = queue[next];
    for (const LocationId source : sources[location]) {
      if (shortcuts[source].end != Shortcut::none) continue;
      shortcuts[source] = {location, shortcuts[location].end};
      queue.push_back(source);
    }
  }
  return shortcuts;
}

std::vector<LocationId> find_deciders(const ir::Function& function, const std::vector<Shortcut>& shortcuts) {
  std::vector<LocationId> deciders;
  for (LocationId location = 0; location < function.locations.size(); ++location) {
    const LocationId end = shortcuts[location].end;
    const auto leads_elsewhere = [&](const ir::Edge& edge) {
      return shortcuts[edge.target].end != end && shortcuts[edge.target].end != Shortcut::none;
    };
    if (end != location && std::ranges::any_of(function.locations[location].edges, leads_elsewhere))
      deciders.push_back(location);
  }
  return deciders;
}

}  // namespace predicant::analysis

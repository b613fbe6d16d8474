#include "engines/state_graph/graph.h"

#include <utility>

namespace predicant::engines::state_graph {

using encode::Blocks;

Explorer::Explorer(Abstraction& abstraction, std::unique_ptr<Successors> successors, size_t most_states)
    : abstraction_(abstraction), successors_(std::move(successors)), most_states_(most_states) {
  const std::vector<Command>& commands = abstraction.system().commands;
  for (size_t i = 0; i < commands.size(); ++i) leaving_[commands[i].source].push_back(i);
  graph_.states.push_back({.point = Blocks::start});
  next_layer_[Blocks::start] = {0};
}

void Explorer::open_layer() {
  for (auto& [point, states] : std::exchange(next_layer_, {})) {
    const auto frontier = std::make_shared<const std::vector<size_t>>(std::move(states));
    for (const size_t command : leaving_[point]) {
      // Errors go first: one of them may make the rest of the layer needless.
      const bool fails = abstraction_.command(command).target == Blocks::error;
      pending_.insert(fails ? pending_.begin() : pending_.end(), {command, frontier});
    }
  }
}

bool Explorer::advance() {
  if (pending_.empty()) open_layer();
  if (pending_.empty() || is_full_) return false;
  const Task task = std::move(pending_.front());
  pending_.pop_front();
  std::vector<Cube> cubes;
  for (const size_t state : *task.frontier) cubes.push_back(graph_.states[state].cube);
  successors_->expand(task.command, cubes, [&](size_t from, const Cube& to) {
    return add_edge((*task.frontier)[from], task.command, to);
  });
  return true;
}

bool Explorer::add_edge(size_t from, size_t command, const Cube& cube) {
  const PointId point = abstraction_.command(command).target;
  auto found = numbers_.find({point, cube});
  if (found == numbers_.end()) {
    is_full_ = graph_.states.size() >= most_states_;
    if (is_full_) return false;
    found = numbers_.emplace(std::pair(point, cube), graph_.states.size()).first;
    graph_.states.push_back({point, cube, graph_.edges.size()});
    next_layer_[point].push_back(found->second);
  }
  graph_.edges.push_back({from, found->second, command});
  return true;
}

}  // namespace predicant::engines::state_graph

#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "engines/state_graph/successors.h"

namespace predicant::engines::state_graph {

struct Graph {
  struct State {
    PointId point = 0;
    Cube cube;
    size_t first_edge = 0;  ///< The last edge of a shortest path to it. The start has none.
  };
  struct Edge {
    size_t from = 0, to = 0, command = 0;
  };

  std::vector<State> states;  ///< The first is the start.
  std::vector<Edge> edges;
};

/// Builds a graph breadth first, and expands each state once.
class Explorer {
 public:
  Explorer(Abstraction& abstraction, std::unique_ptr<Successors> successors, size_t most_states);

  const Graph& graph() const { return graph_; }
  bool is_complete() const { return pending_.empty() && next_layer_.empty() && !is_full_; }
  /// Whether it has stopped at `most_states`.
  bool is_full() const { return is_full_; }
  /// Applies one command to the frontier at one point. False if nothing is left to do.
  bool advance();

 private:
  struct Task {
    size_t command = 0;
    std::shared_ptr<const std::vector<size_t>> frontier;
  };

  void open_layer();
  bool add_edge(size_t from, size_t command, const Cube& cube);

  Abstraction& abstraction_;
  std::unique_ptr<Successors> successors_;
  size_t most_states_;
  Graph graph_;
  std::map<PointId, std::vector<size_t>> leaving_;
  std::map<std::pair<PointId, Cube>, size_t> numbers_;
  std::deque<Task> pending_;
  std::map<PointId, std::vector<size_t>> next_layer_;
  bool is_full_ = false;
};

}  // namespace predicant::engines::state_graph

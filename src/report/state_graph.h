// An abstract state graph in the user's words, and its three formats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/position.h"

namespace predicant::report {

struct StateGraph {
  struct Predicate {
    std::string text;
    std::string negation;
  };
  struct Point {
    enum class Kind : uint8_t { Start, Inside, Error };

    Kind kind = Kind::Inside;
    ir::Position position;
    std::string function;
    std::string invariant;               ///< Empty unless the checker has confirmed it.
    std::vector<std::string> conjuncts;  ///< Of the invariant.
  };
  struct State {
    size_t point = 0;
    std::vector<std::pair<size_t, bool>> values;  ///< Of the predicates that it decides.
  };
  struct Edge {
    size_t from = 0, to = 0, command = 0;
  };

  std::string method;
  std::vector<std::string> properties, assumptions;
  std::vector<Predicate> predicates;
  std::vector<Point> points;
  std::vector<std::vector<ir::Position>> commands;  ///< The lines of each.
  std::vector<State> states;
  std::vector<Edge> edges;

  bool is_complete = false, is_inductive = false, excludes_errors = false;
  std::optional<bool> implies_claim;  ///< Set if the user gave an invariant.
  std::string reason;                 ///< Empty if all is proved.

  unsigned refinements = 0;
  uint64_t graph_queries = 0, all_queries = 0;
  double seconds = 0;
};

std::string to_text(const StateGraph& graph);
std::string to_dot(const StateGraph& graph);
std::string to_json(const StateGraph& graph);

}  // namespace predicant::report

#include <cmath>
#include <nlohmann/json.hpp>

#include "report/state_graph.h"

namespace predicant::report {
namespace {

using Json = nlohmann::json;
using Kind = StateGraph::Point::Kind;

constexpr int format_version = 1;

Json place_of(const ir::Position& position) {
  return {{"file", position.file}, {"line", position.line}};
}

Json place_of(const StateGraph::Point& point) {
  Json place = place_of(point.position);
  place["function"] = point.function;
  return place;
}

Json states_of(const StateGraph& graph) {
  Json states = Json::array();
  for (const StateGraph::State& state : graph.states) {
    const StateGraph::Point& point = graph.points[state.point];
    Json& entry = states.emplace_back(point.kind == Kind::Inside ? place_of(point) : Json());
    entry["id"] = states.size() - 1;
    entry["kind"] = "inside";
    if (point.kind != Kind::Inside) entry["kind"] = point.kind == Kind::Start ? "start" : "error";
    entry["true"] = entry["false"] = Json::array();
    for (const auto& [predicate, value] : state.values) entry[value ? "true" : "false"].push_back(predicate);
  }
  return states;
}

}  // namespace

std::string to_json(const StateGraph& graph) {
  Json json{{"format_version", format_version},
            {"successors", graph.method},
            {"properties", graph.properties},
            {"assumptions", graph.assumptions},
            {"complete", graph.is_complete},
            {"checked", graph.is_inductive},
            {"excludes_errors", graph.excludes_errors},
            {"implies_given_invariant", graph.implies_claim ? Json(*graph.implies_claim) : Json()},
            {"reason", graph.reason.empty() ? Json() : Json(graph.reason)},
            {"states", states_of(graph)}};
  json["predicates"] = json["commands"] = json["edges"] = json["invariants"] = Json::array();
  for (const StateGraph::Predicate& predicate : graph.predicates)
    json["predicates"].push_back(predicate.text);
  for (const std::vector<ir::Position>& lines : graph.commands) {
    Json& places = json["commands"].emplace_back()["lines"] = Json::array();
    for (const ir::Position& line : lines) places.push_back(place_of(line));
  }
  for (const StateGraph::Edge& edge : graph.edges)
    json["edges"].push_back({{"from", edge.from}, {"to", edge.to}, {"command", edge.command}});
  for (const StateGraph::Point& point : graph.points) {
    if (!point.invariant.empty()) json["invariants"].emplace_back(place_of(point))["text"] = point.invariant;
  }
  json["statistics"] = {{"refinements", graph.refinements},
                        {"predicates", graph.predicates.size()},
                        {"abstract_states", graph.states.size()},
                        {"solver_queries", graph.graph_queries},
                        {"solver_queries_in_all_rounds", graph.all_queries},
                        {"seconds", std::round(graph.seconds * 1000) / 1000}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace predicant::report

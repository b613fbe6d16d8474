#include "report/state_graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/dot.h"
#include "report/text.h"

namespace predicant::report {
namespace {

using Kind = StateGraph::Point::Kind;

constexpr int dot_version = 1;

/// "line 7" or "lines 7-9, 12". A file is named where it is not the one of the point that they leave.
std::string name_lines(const std::vector<ir::Position>& lines, std::string_view file) {
  if (lines.empty()) return "no line";
  if (file.empty()) file = lines.front().file;
  std::vector<std::string> ranges;
  for (auto first = lines.begin(); first != lines.end();) {
    auto last = std::adjacent_find(first, lines.end(), [](const ir::Position& a, const ir::Position& b) {
      return a.file != b.file || a.line + 1 != b.line;
    });
    if (last == lines.end()) --last;
    ranges.push_back((first->file == file ? "" : one_line(first->file) + ":") + std::to_string(first->line) +
                     (last == first ? "" : "-" + std::to_string(last->line)));
    first = last + 1;
  }
  return fmt::format("line{} {}", lines.size() == 1 ? "" : "s", fmt::join(ranges, ", "));
}

std::string name_lines(const StateGraph& graph, const StateGraph::Edge& edge) {
  return name_lines(graph.commands[edge.command], graph.points[graph.states[edge.from].point].position.file);
}

std::string name_point(const StateGraph::Point& point) {
  if (point.kind != Kind::Inside) return point.kind == Kind::Start ? "start" : "error";
  return one_line(fmt::format("{}, line {}", point.function, point.position.line));
}

std::string conclusion_of(const StateGraph& graph) {
  if (!graph.reason.empty()) return one_line("NOT PROVED (" + graph.reason + ")");
  return graph.implies_claim ? "PROVED (the invariant implies the given one, and excludes every error)"
                             : "PROVED (the invariant excludes every error)";
}

std::string list_states(const StateGraph& graph) {
  std::vector<std::string> exits(graph.states.size());
  for (const StateGraph::Edge& edge : graph.edges)
    exits[edge.from] += fmt::format("      -> s{:<4} {}\n", edge.to, name_lines(graph, edge));
  std::string text;
  for (size_t i = 0; i < graph.states.size(); ++i) {
    const StateGraph::State& state = graph.states[i];
    text += fmt::format("  s{:<3}{}{}", i, name_point(graph.points[state.point]),
                        state.values.empty() ? "" : ":");
    for (const auto& [predicate, value] : state.values)
      text += fmt::format(" {}p{}", value ? "" : "!", predicate);
    text += "\n" + exits[i];
  }
  return text;
}

std::string list_invariants(const StateGraph& graph) {
  std::string text;
  for (const StateGraph::Point& point : graph.points) {
    if (point.invariant.empty()) continue;
    text +=
        one_line(fmt::format("  {}:{}, in {}:", point.position.file, point.position.line, point.function));
    for (const std::string& conjunct : point.conjuncts) text += "\n    " + one_line(conjunct);
    text += '\n';
  }
  return text;
}

std::string section(std::string_view heading, const std::string& body) {
  return body.empty() ? "" : fmt::format("{}:\n{}\n", heading, body);
}

std::string statistics_of(const StateGraph& graph) {
  std::string text = fmt::format("Successors by {}. States: {}, edges: {}, solver queries: {}", graph.method,
                                 graph.states.size(), graph.edges.size(), graph.graph_queries);
  if (graph.refinements > 0)
    text += fmt::format(" ({} with earlier graphs), refinements: {}", graph.all_queries, graph.refinements);
  return text;
}

}  // namespace

std::string to_text(const StateGraph& graph) {
  std::string predicates, assumptions;
  for (size_t i = 0; i < graph.predicates.size(); ++i)
    predicates += fmt::format("  p{:<3}{}\n", i, one_line(graph.predicates[i].text));
  for (const std::string& assumption : graph.assumptions) assumptions += "  " + one_line(assumption) + "\n";
  return section("Predicates", predicates) + section("States", list_states(graph)) +
         section("Inductive invariant, one conjunct a line", list_invariants(graph)) +
         section("Assumptions", graph.is_inductive ? assumptions : "") +
         (graph.states.empty() ? "" : statistics_of(graph) + "\n") + "Graph result: " + conclusion_of(graph) +
         "\n";
}

std::string to_dot(const StateGraph& graph) {
  // What all states of a point agree on is written once, on the frame around them.
  std::vector<std::vector<size_t>> members(graph.points.size());
  for (size_t i = 0; i < graph.states.size(); ++i) members[graph.states[i].point].push_back(i);
  const auto line_for = [&](std::pair<size_t, bool> value) {
    const StateGraph::Predicate& predicate = graph.predicates[value.first];
    return "\n" + one_line(value.second ? predicate.text : predicate.negation);
  };
  DotGraph dot;
  dot.begin_cluster(statistics_of(graph) + "\n" + conclusion_of(graph));
  for (size_t point = 0; point < graph.points.size(); ++point) {
    auto shared = graph.states[members[point].front()].values;
    for (const size_t state : members[point])
      std::erase_if(shared,
                    [&](auto value) { return std::ranges::count(graph.states[state].values, value) == 0; });
    std::string frame = name_point(graph.points[point]);
    for (const auto& value : shared) frame += line_for(value);
    dot.begin_cluster(frame);
    for (const size_t state : members[point]) {
      std::string label = fmt::format("s{}", state);
      for (const auto& value : graph.states[state].values) {
        if (std::ranges::count(shared, value) == 0) label += line_for(value);
      }
      dot.add_node(state, label,
                   graph.points[point].kind == Kind::Error ? "shape=box, color=red" : "shape=box");
    }
    dot.end_cluster();
  }
  dot.end_cluster();
  for (const StateGraph::Edge& edge : graph.edges) dot.add_edge(edge.from, edge.to, name_lines(graph, edge));
  return fmt::format("// Predicant state graph, version {}\n{}", dot_version, dot.text());
}

}  // namespace predicant::report

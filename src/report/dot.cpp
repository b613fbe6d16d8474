#include "report/dot.h"

#include <fmt/core.h>

#include "ir/print.h"
#include "report/text.h"

namespace predicant::report {
namespace {

// Graphviz refuses very long strings and very wide nodes.
constexpr size_t longest_label = 2000;
constexpr size_t widest_line = 80;

std::string escape_line(std::string_view line) {
  std::string escaped;
  size_t width = 0;
  for (const char byte : one_line(line)) {
    if (++width > widest_line && byte == ' ') {
      escaped += "\\n";
      width = 0;
    } else if (byte == '&') {
      escaped += "&amp;";
    } else {
      if (byte == '"' || byte == '\\') escaped += '\\';
      escaped += byte;
    }
  }
  return escaped;
}

std::string quote(std::string_view label) {
  std::string quoted = "\"";
  std::string_view rest = label.substr(0, longest_label);
  for (size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
    quoted += escape_line(rest.substr(0, end)) + "\\n";
    rest.remove_prefix(end + 1);
  }
  return quoted + escape_line(rest) + (label.size() > longest_label ? " ...\"" : "\"");
}

std::string attribute_list(std::string_view label, std::string_view attributes) {
  return fmt::format("[label={}{}{}]", quote(label), attributes.empty() ? "" : ", ", attributes);
}

void draw_location(DotGraph& graph, size_t node, ir::LocationId id, const ir::Location& location) {
  if (location.violation) {
    graph.add_node(node, fmt::format("{}\n{}", id, location.violation->message), "shape=box, color=red");
  } else if (id == ir::Function::entry || id == ir::Function::exit) {
    graph.add_node(node, id == ir::Function::entry ? "entry" : "exit", "peripheries=2");
  } else {
    graph.add_node(node,
                   location.label.empty() ? std::to_string(id) : fmt::format("{} {}", id, location.label));
  }
}

/// Draws what the entry reaches. Location n is the node `first_node + n`.
void draw_function(DotGraph& graph, const ir::Program& program, ir::FunctionId id, size_t first_node) {
  const ir::Function& function = program.functions[id];
  graph.begin_cluster(function.name);
  std::vector<bool> is_reached(function.locations.size());
  std::vector<ir::LocationId> pending{ir::Function::entry};
  is_reached[ir::Function::entry] = true;
  while (!pending.empty()) {
    const ir::LocationId from = pending.back();
    pending.pop_back();
    draw_location(graph, first_node + from, from, function.locations[from]);
    for (const ir::Edge& edge : function.locations[from].edges) {
      const std::string line = edge.position.known() ? fmt::format("{}: ", edge.position.line) : "";
      graph.add_edge(first_node + from, first_node + edge.target,
                     line + ir::to_c(edge.statement, program, id, edge.position.line));
      if (!is_reached[edge.target]) pending.push_back(edge.target);
      is_reached[edge.target] = true;
    }
  }
  graph.end_cluster();
}

}  // namespace

void DotGraph::add_node(size_t node, std::string_view label, std::string_view attributes) {
  body_ += fmt::format("  n{} {};\n", node, attribute_list(label, attributes));
}

void DotGraph::add_edge(size_t from, size_t to, std::string_view label, std::string_view attributes) {
  body_ += fmt::format("  n{} -> n{} {};\n", from, to, attribute_list(label, attributes));
}

void DotGraph::begin_cluster(std::string_view label) {
  body_ += fmt::format("subgraph cluster_{} {{\n  label={};\n", clusters_++, quote(label));
}

void DotGraph::end_cluster() {
  body_ += "}\n";
}

std::string DotGraph::text() const {
  return "digraph predicant {\n  node [fontname=monospace];\n  edge [fontname=monospace];\n" + body_ + "}\n";
}

std::string draw_automata(const ir::Program& program) {
  DotGraph graph;
  size_t first_node = 0;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    draw_function(graph, program, id, first_node);
    first_node += program.functions[id].locations.size();
  }
  return graph.text();
}

std::string name_of(ir::Site site, const ir::Program& program) {
  const ir::Location& location = program.at(site);
  ir::Position position = location.violation ? location.violation->position : location.position;
  if (!position.known() && !location.edges.empty()) position = location.edges.front().position;
  const std::string name = fmt::format("{}:{}", program.functions[site.function].name, site.location);
  return position.known() ? fmt::format("{}, line {}", name, position.line) : name;
}

}  // namespace predicant::report

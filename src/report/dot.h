#pragma once

#include <string>

#include "ir/program.h"

namespace predicant::report {

/// A directed graph in Graphviz's language. Labels are plain text; attributes are DOT.
class DotGraph {
 public:
  void add_node(size_t node, std::string_view label, std::string_view attributes = {});
  void add_edge(size_t from, size_t to, std::string_view label, std::string_view attributes = {});
  /// Frames the nodes that are added until end_cluster().
  void begin_cluster(std::string_view label);
  void end_cluster();

  std::string text() const;

 private:
  std::string body_;
  size_t clusters_ = 0;
};

/// One control-flow automaton for each function.
std::string draw_automata(const ir::Program& program);

/// "main:7, line 12": the function, the location's number in its drawing, and the source line.
std::string name_of(ir::Site site, const ir::Program& program);

}  // namespace predicant::report

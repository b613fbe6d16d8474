#include "boolean/flow.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "boolean/footprint.h"

namespace predicant::boolean {
namespace {

class Builder {
 public:
  Builder(Flow& flow, unsigned procedure)
      : flow_(flow), procedure_(procedure), routine_(flow.routines[procedure]) {}

  void add(const std::vector<Statement>& body) {
    for_each_statement(body, [this](const Statement& statement) {
      const unsigned node = add_node(&statement);
      flow_.node_of.emplace(&statement, node);
      for (const std::string& label : statement.labels) labels_.emplace(label, node);
    });
    routine_.exit = add_node(nullptr);
    routine_.failure = add_node(nullptr);
    routine_.start = link(body, routine_.exit);
  }

 private:
  unsigned add_node(const Statement* statement) {
    flow_.nodes.push_back({.statement = statement, .procedure = procedure_});
    return static_cast<unsigned>(flow_.nodes.size() - 1);
  }

  void add_edge(unsigned from, unsigned to, bool taken = true) {
    flow_.nodes[from].out.push_back({from, to, taken});
    flow_.nodes[to].in.push_back({from, to, taken});
  }

  /// Returns the node at which the block starts.
  unsigned link(const std::vector<Statement>& block, unsigned next) {
    for (size_t index = block.size(); index-- > 0;) {
      const unsigned node = flow_.node_of.at(&block[index]);
      link(block[index], node, next);
      next = node;
    }
    return next;
  }

  void link(const Statement& statement, unsigned node, unsigned next) {
    switch (statement.kind) {
      case Kind::If:
      case Kind::While:
        add_edge(node, link(statement.body, statement.kind == Kind::If ? next : node));
        add_edge(node, link(statement.otherwise, next), false);
        break;
      case Kind::Goto:
        for (const std::string& label : statement.destinations) add_edge(node, labels_.at(label));
        break;
      case Kind::Return: add_edge(node, routine_.exit); break;
      case Kind::Call:
        routine_.calls.push_back(node);
        flow_.routines[statement.callee].callers.push_back(node);
        [[fallthrough]];
      case Kind::Assert:
        add_edge(node, next);
        add_edge(node, routine_.failure, false);
        break;
      default: add_edge(node, next);
    }
  }

  Flow& flow_;
  unsigned procedure_;
  Flow::Routine& routine_;
  std::unordered_map<std::string_view, unsigned> labels_;
};

/// Depth first, and the successor that comes last in the text first, so that the reverse follows the text if
/// it can.
std::vector<unsigned> postorder(const Flow& flow, unsigned start, std::vector<bool>& visited) {
  std::vector<unsigned> order;
  std::vector<std::pair<unsigned, bool>> stack{{start, false}};
  while (!stack.empty()) {
    const auto [node, is_finished] = stack.back();
    stack.pop_back();
    if (is_finished) order.push_back(node);
    if (visited[node]) continue;
    visited[node] = true;
    stack.emplace_back(node, true);
    const auto first = std::ssize(stack);
    for (const Flow::Edge& edge : flow.nodes[node].out) stack.emplace_back(edge.to, false);
    std::sort(stack.begin() + first, stack.end());
  }
  return order;
}

}  // namespace

Flow::Flow(const Program& program) : routines(program.procedures.size()) {
  for (unsigned procedure = 0; procedure < routines.size(); ++procedure)
    Builder(*this, procedure).add(program.procedures[procedure].body);
  // A failure goes first of all, since it may end the search.
  unsigned rank = 0;
  std::vector<bool> visited(nodes.size());
  for (const Routine& routine : routines) visited[routine.failure] = true;
  for (const std::vector<unsigned>& group : callees_first(program)) {
    for (const unsigned procedure : group) {
      const std::vector<unsigned> order = postorder(*this, routines[procedure].start, visited);
      for (size_t index = order.size(); index-- > 0;) nodes[order[index]].rank = ++rank;
    }
  }
}

}  // namespace predicant::boolean

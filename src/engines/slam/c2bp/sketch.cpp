#include "engines/slam/c2bp/sketch.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/loops.h"
#include "ir/print.h"

namespace predicant::engines::slam::c2bp {
namespace {

using boolean::Kind;
using ir::LocationId;
using Arc = Sketch::Arc;

constexpr size_t longest_quotation = 100;

class Sketcher {
 public:
  Sketcher(ProcedureAbstraction& abstraction, const ir::Program& program, ir::FunctionId id)
      : abstraction_(abstraction),
        program_(program),
        id_(id),
        function_(program.functions[id]),
        sketch_{std::vector<Sketch::Node>(function_.locations.size())},
        replaced_by_(function_.locations.size()) {
    std::iota(replaced_by_.begin(), replaced_by_.end(), 0);
  }

  Sketch run() {
    const analysis::LoopStructure loops(function_);
    for (size_t rank = loops.order().size(); rank-- > 0;) draw(loops.order()[rank]);
    for (Sketch::Node& node : sketch_.nodes) {
      for (Arc& arc : node.arcs) arc.target = resolve(arc.target);
    }
    return std::move(sketch_);
  }

 private:
  LocationId resolve(LocationId location) const {
    while (replaced_by_[location] != location) location = replaced_by_[location];
    return location;
  }

  std::string comment(const ir::Position& position, std::string text) const {
    if (text.size() > longest_quotation) {
      // Not in the middle of a UTF-8 character.
      size_t length = longest_quotation;
      while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
      text = text.substr(0, length) + "...";
    }
    if (!position.known()) return text;
    const std::string place =
        position.file == function_.position.file ? "line " : std::string(position.file) + ":";
    return place + std::to_string(position.line) + ": " + text;
  }

  std::string comment(const ir::Edge& edge) const {
    const auto* assume = std::get_if<ir::Assume>(&edge.statement);
    const unsigned line = edge.position.line;
    return comment(edge.position, assume != nullptr ? ir::to_c(assume->condition, program_, id_, line)
                                                    : ir::to_c(edge.statement, program_, id_, line));
  }

  Arc arc_of(LocationId source, unsigned index) {
    const std::vector<ir::Edge>& edges = function_.locations[source].edges;
    Arc arc{.statements = abstraction_.statements_of(source, index), .target = resolve(edges[index].target)};
    if (arc.statements[0].kind == Kind::Assume) arc.guard = std::exchange(arc.statements, {})[0].condition;
    std::erase_if(arc.statements,
                  [](const boolean::Statement& statement) { return statement.kind == Kind::Skip; });
    if (edges.size() > 1 || arc.guard.op != boolean::Op::True) arc.comment = comment(edges[index]);
    for (boolean::Statement& statement : arc.statements) statement.comment = comment(edges[index]);
    return arc;
  }

  /// The statement with which a run ends at once if it takes the arc, if that is of this kind.
  const boolean::Statement* ending_of(const Arc& arc, Kind kind) const {
    const std::optional<boolean::Statement>& ending = sketch_.nodes[arc.target].ending;
    const bool is_bare = arc.statements.empty() && function_.locations[arc.target].label.empty();
    return is_bare && ending && ending->kind == kind ? &*ending : nullptr;
  }

  /// Turns a branch to an error location into an assertion.
  void merge_assertion(std::vector<Arc>& arcs) const {
    if (ending_of(arcs[0], Kind::Assert) != nullptr) std::swap(arcs[0], arcs[1]);
    const boolean::Statement* failure = ending_of(arcs[1], Kind::Assert);
    if (failure == nullptr) return;
    boolean::Expr passes = boolean::negation(arcs[1].guard);
    if (are_opposite(arcs[0], arcs[1])) {
      arcs[0].guard = boolean::constant(true);
    } else {
      passes = boolean::disjunction({std::move(passes), boolean::any()});
    }
    Arc merged{.statements = guarded_statements(arcs[0]), .target = arcs[0].target};
    merged.statements.insert(merged.statements.begin(), boolean::assertion(std::move(passes)));
    merged.statements[0].comment = failure->comment;
    arcs = {std::move(merged)};
  }

  void draw(LocationId location) {
    const ir::Location& here = function_.locations[location];
    Sketch::Node& node = sketch_.nodes[location];
    std::vector<Arc>& arcs = node.arcs;
    for (unsigned index = 0; index < here.edges.size(); ++index) arcs.push_back(arc_of(location, index));
    std::erase_if(arcs, [&](const Arc& arc) {
      return arc.guard.op == boolean::Op::False || ending_of(arc, Kind::Assume) != nullptr ||
             (arc.target == location && arc.statements.empty());
    });
    if (arcs.empty()) {
      node.ending = abstraction_.ending(location);
      if (here.violation) node.ending->comment = comment(here.violation->position, here.violation->message);
      return;
    }
    const auto is_like_first = [&](const Arc& arc) {
      return arc.target == arcs[0].target && arc.statements.empty();
    };
    if (std::ranges::all_of(arcs, is_like_first) &&
        (std::ranges::any_of(arcs, [](const Arc& arc) { return arc.guard.op == boolean::Op::True; }) ||
         (arcs.size() == 2 && are_opposite(arcs[0], arcs[1])))) {
      arcs = {Arc{.target = arcs[0].target}};
    }
    if (arcs.size() == 2) merge_assertion(arcs);
    if (arcs.size() > 1) return;
    arcs = {Arc{.statements = guarded_statements(arcs[0]), .target = arcs[0].target}};
    if (arcs[0].statements.empty() && here.label.empty() && location != ir::Function::entry)
      replaced_by_[location] = arcs[0].target;
  }

  ProcedureAbstraction& abstraction_;
  const ir::Program& program_;
  ir::FunctionId id_;
  const ir::Function& function_;
  Sketch sketch_;
  std::vector<LocationId> replaced_by_;
};

}  // namespace

Sketch sketch_of(ProcedureAbstraction& abstraction, const ir::Program& program, ir::FunctionId id) {
  return Sketcher(abstraction, program, id).run();
}

bool are_opposite(const Arc& first, const Arc& second) {
  return first.guard == boolean::negation(second.guard);
}

std::vector<boolean::Statement> guarded_statements(Arc arc) {
  if (arc.guard.op != boolean::Op::True) {
    arc.statements.insert(arc.statements.begin(), boolean::assume(std::move(arc.guard)));
    arc.statements[0].comment = std::move(arc.comment);
  }
  return std::move(arc.statements);
}

}  // namespace predicant::engines::slam::c2bp

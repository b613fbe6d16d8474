#include "engines/value.h"

#include <map>
#include <set>

#include "engines/cegar.h"
#include "engines/conclusion.h"
#include "engines/progress.h"
#include "engines/refinement/value_refiner.h"
#include "ir/build.h"

namespace predicant::engines {
namespace {

using encode::PointId;

/// A few states make readable invariants. Many are checked faster one by one.
bool wants_explicit_proof(const encode::BlockGraph& graph, const Reachability& reached) {
  constexpr size_t most_states_in_a_formula = 24;
  bool has_many = false;
  for (PointId point = 0; point < graph.size(); ++point) {
    if (!graph.returning(point).empty()) return false;
    has_many = has_many || reached.nodes_at(point).size() > most_states_in_a_formula;
  }
  return has_many;
}

}  // namespace

check::Proof explicit_proof(encode::BlockGraph& graph, const Reachability& reached) {
  check::Proof proof{graph.blocks().granularity()};
  for (NodeId id = 0; id < reached.node_count(); ++id) {
    const Reachability::Node& node = reached.node(id);
    // Listing itself keeps a case without successors from being tried against all.
    std::set<size_t> successors{id};
    successors.insert(node.children.begin(), node.children.end());
    successors.insert(node.covered_by.begin(), node.covered_by.end());
    check::Proof::Case& claim =
        proof.cases.emplace_back(check::Proof::Case{graph.point(node.point),
                                                    graph.known(node.point),
                                                    ir::boolean(true),
                                                    {successors.begin(), successors.end()}});
    for (const domains::Box::Entry& entry : domains::ValueAnalysis::box_of(*node.state).entries()) {
      if (entry.low == entry.high) {
        claim.known.set(entry.term, entry.low);
      } else {
        claim.formula = claim.formula && domains::lies_in(entry.term, entry.bounds());
      }
    }
  }
  for (PointId point = 0; point < graph.size(); ++point) {
    if (!graph.is_reached(point) || graph.matters(point)) continue;
    for (const encode::Transition* step : graph.entering(point)) {
      if (!graph.matters(step->source)) continue;
      for (const NodeId id : reached.nodes_at(step->source))
        proof.cases[id].successors.push_back(proof.cases.size());
    }
    proof.cases.push_back({graph.point(point), graph.known(point), ir::boolean(true)});
  }
  return proof;
}

check::Verdict run_value(const Task& task) {
  encode::BlockGraph graph(task.program, granularity_of(task.options));
  domains::ValueAnalysis analysis(graph);
  ValueRefiner refiner(graph, analysis);
  if (task.options.refine) refiner.anticipate();
  Progress progress(task, graph, true);
  for (;; ++task.statistics.refinements) {
    Reachability reached(graph, analysis, task.statistics);
    const std::optional<NodeId> error = progress.explore(reached);
    if (task.on_graph) task.on_graph(reached.picture(), true);
    if (!error) {
      if (std::optional<check::Verdict> failure = progress.shortfall(reached)) return *std::move(failure);
      if (wants_explicit_proof(graph, reached)) return confirm(task, explicit_proof(graph, reached));
      smt::SolverPool solvers;
      return conclude(task, graph, solvers, invariants_of(graph, reached));
    }
    const std::shared_ptr<const Route> route = route_to(*error, graph, reached);
    std::optional<check::Verdict> verdict = refiner.find_run(*route, reached);
    if (!verdict && (!task.options.refine || !refiner.refine(*route, reached))) {
      verdict = {.reason = "explicit values cannot rule out a spurious path to an error after " +
                           error_position(graph, *route->back().step)};
    }
    if (verdict && !progress.cuts(reached, *error, *verdict)) return *std::move(verdict);
  }
}

}  // namespace predicant::engines

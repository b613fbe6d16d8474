#include "engines/value.h"

#include "engines/cegar.h"
#include "engines/conclusion.h"
#include "engines/explicit_proof.h"
#include "engines/progress.h"
#include "engines/refinement/value_refiner.h"

namespace predicant::engines {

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

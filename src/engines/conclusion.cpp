#include "engines/conclusion.h"

#include "check/proof_invariants.h"
#include "engines/simplification.h"
#include "ir/build.h"

namespace predicant::engines {

encode::Granularity granularity_of(const Options& options) {
  if (options.blocks == Blocks::Single) return encode::Granularity::Statements;
  return options.blocks == Blocks::Loops ? encode::Granularity::Loops : encode::Granularity::Functions;
}

check::Proof proof_from(encode::BlockGraph& graph, const std::vector<ir::Expr>& invariants) {
  check::Proof proof{graph.blocks().granularity()};
  for (encode::PointId id = 0; id < graph.size(); ++id) {
    if (id == encode::Blocks::error || !graph.is_reached(id)) continue;
    proof.cases.push_back(
        {graph.point(id), graph.known(id), graph.matters(id) ? invariants[id] : ir::boolean(true)});
  }
  return proof;
}

check::Verdict conclude(const Task& task, encode::BlockGraph& graph, smt::SolverPool& solvers,
                        std::vector<ir::Expr> invariants) {
  simplify_invariants(graph, solvers, invariants);
  return confirm(task, proof_from(graph, invariants));
}

check::Verdict confirm(const Task& task, const check::Proof& proof) {
  const auto began = std::chrono::steady_clock::now();
  check::Verdict verdict = check::check_proof(task.program, proof);
  task.statistics.checker_microseconds +=
      (std::chrono::steady_clock::now() - began) / std::chrono::microseconds(1);
  return verdict;
}

std::string error_position(const encode::BlockGraph& graph, const encode::Transition& step) {
  const ir::Program& program = graph.program();
  const ir::Position position = check::position_of(program, graph.point(step.source).site);
  return (position.known() ? position : program.functions[program.entry].position).to_string();
}

}  // namespace predicant::engines

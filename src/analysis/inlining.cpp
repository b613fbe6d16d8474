#include "analysis/inlining.h"

#include <algorithm>

#include "analysis/call_graph.h"

namespace predicant::analysis {

bool explodes_when_inlined(const ir::Program& program) {
  constexpr double least_size = 200'000, least_growth = 100, beyond_doubt = 1e18;
  const CallGraph calls(program);
  std::vector<double> inlined(program.functions.size());
  double size = 0;
  for (const ir::FunctionId id : calls.bottom_up()) {
    double total = 0;
    for (const ir::Location& location : program.functions[id].locations) {
      for (const ir::Edge& edge : location.edges) {
        const auto* call = std::get_if<ir::Call>(&edge.statement);
        if (std::holds_alternative<ir::Skip>(edge.statement)) continue;
        size += 1;
        total += 1 + (call != nullptr && !calls.is_recursive(call->callee) ? inlined[call->callee] : 0);
      }
    }
    inlined[id] = std::min(total, beyond_doubt);
  }
  return inlined[program.start] >= std::max(least_size, least_growth * size);
}

}  // namespace predicant::analysis

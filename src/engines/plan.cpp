#include "engines/plan.h"

#include "analysis/features.h"

namespace predicant::engines {

std::vector<Strategy> plan_portfolio(const ir::Program& program) {
  const analysis::Features features = analysis::features_of(program);
  // Shallow bugs show in the first few runs.
  std::vector<Strategy> plan{{.engine = "testing", .first_slice = std::chrono::milliseconds(5)}};
  if (features.loops == 0 && !features.has_recursion) {
    plan.push_back({"bmc", 8});
    plan.push_back({"guess", 1});
    return plan;
  }
  plan.push_back({"predicate", 3});
  plan.push_back({"bmc", 4});
  plan.push_back({"guess", 3});
  if (features.flags >= 3) plan.push_back({"value", 3});
  plan.push_back({"octagon", 1});
  return plan;
}

}  // namespace predicant::engines

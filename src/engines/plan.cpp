#include "engines/plan.h"

namespace predicant::engines {

std::vector<Strategy> plan_portfolio(const ir::Program& /*program*/, const Options& /*options*/) {
  return {{"testing"}, {"bmc"}, {"predicate"}, {"guess"}, {"value"}};
}

}  // namespace predicant::engines

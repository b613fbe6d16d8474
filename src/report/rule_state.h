#pragma once

#include <map>

#include "check/verdict.h"
#include "report/result.h"

namespace predicant::report {

/// Follows the scalars of the rules' state along a trace.
class RuleState {
 public:
  RuleState(const check::Trace& trace, const ir::Program& program) : trace_(trace), program_(program) {}

  /// As `held = 1`, after the step with this index. Indices must not decrease. An empty `file` means all
  /// rules.
  std::vector<std::string> after(size_t step, std::string_view file = {});

 private:
  const check::Trace& trace_;
  const ir::Program& program_;
  size_t next_ = 0;
  std::map<uint32_t, std::pair<ir::Expr, ir::Integer>> values_;  ///< In the order of declaration.
};

/// For a run that ends at a rule's `abort`: names the handler and the state, and moves the place to the call.
void describe_broken_rule(Counterexample& run, const check::Trace& trace, const ir::Program& program);

}  // namespace predicant::report

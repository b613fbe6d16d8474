#include "report/rule_state.h"

#include "ir/print.h"
#include "ir/rule.h"
#include "report/describe.h"

namespace predicant::report {
namespace {

/// The call that fired the handler in which the trace ends; for a function's own exit handler, its end.
ir::Position firing_call(const check::Trace& trace, const ir::Program& program, const std::string& handler) {
  ir::Position found;
  uint32_t depth = trace.steps.back().depth;
  for (size_t index = trace.steps.size(); index-- > 0;) {
    const check::Trace::Step& step = trace.steps[index];
    if (step.depth < depth) {
      depth = step.depth;
      const ir::Function& caller = program.functions[step.site.function];
      const ir::Position& position = program.at(step.site).edges[step.edge].position;
      if (caller.is_model || !position.known()) continue;
      const bool is_own_entry = !found.known() && handler == caller.name + ".entry";
      found = position;
      if (!is_own_entry) break;
    }
    if (trace.omitted_steps > 0 && index == trace.omitted_at) break;
  }
  return found;
}

}  // namespace

std::vector<std::string> RuleState::after(size_t step, std::string_view file) {
  for (; next_ <= step; ++next_) {
    if (trace_.omitted_steps > 0 && next_ == trace_.omitted_at) values_.clear();
    const check::Trace::Step& taken = trace_.steps[next_];
    const ir::Statement& statement = program_.at(taken.site).edges[taken.edge].statement;
    ir::Expr target;
    if (const auto* assign = std::get_if<ir::Assign>(&statement)) target = assign->target;
    if (const auto* havoc = std::get_if<ir::Havoc>(&statement)) target = havoc->target;
    if (target && ir::is_of_rule(target) && target.variable().owner == ir::no_function &&
        !target.variable().is_array)
      values_[target.variable().index] = {target, taken.value};
  }
  std::vector<std::string> state;
  for (const auto& [index, entry] : values_) {
    const auto& [variable, value] = entry;
    if (file.empty() || variable.variable().declared.file == file)
      state.push_back(variable.variable().name + " = " + ir::value_to_c(value, variable.type(), program_));
  }
  return state;
}

void describe_broken_rule(Counterexample& run, const check::Trace& trace, const ir::Program& program) {
  if (trace.violation.fault != ir::Fault::BrokenRule || trace.steps.empty()) return;
  run.rule = {
      .place = run.place,
      .handler = program.functions[trace.steps.back().site.function].name,
      .state = RuleState(trace, program).after(trace.steps.size() - 1, trace.violation.position.file)};
  if (const ir::Position call = firing_call(trace, program, run.rule.handler); call.known())
    run.place = place_of(call);
}

}  // namespace predicant::report

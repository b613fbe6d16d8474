#include "report/boolean_trace.h"

#include <set>

#include "boolean/footprint.h"
#include "boolean/print.h"
#include "report/describe.h"

namespace predicant::report {
namespace {

using boolean::Variable;

std::string name_of(const boolean::Program& program, const boolean::Step& step, Variable variable) {
  return boolean::print(program, step.procedure, boolean::value_of(variable));
}

std::string truth(bool value) {
  return value ? "T" : "F";
}

/// What the step wrote or, if it has no targets, what it read.
std::vector<std::string> values_of(const boolean::Program& program, const boolean::Step& step) {
  const boolean::Statement& statement = *step.statement;
  std::vector<std::string> values;
  if (statement.kind == boolean::Kind::If || statement.kind == boolean::Kind::While)
    values.emplace_back(step.taken ? "taken" : "not taken");
  const bool fails = statement.kind == boolean::Kind::Call && !step.taken;
  if (statement.targets.empty() || fails) {
    std::set<Variable> shown;
    boolean::for_each_part(statement, [&](const boolean::Expr& part) {
      if (part.op == boolean::Op::Value && shown.insert(part.variable).second)
        values.push_back(name_of(program, step, part.variable) + " = " + truth(step.before[part.variable]));
    });
    return values;
  }
  for (const auto& target : statement.targets) {
    if (target) values.push_back(name_of(program, step, *target) + " = " + truth(step.after[*target]));
  }
  return values;
}

std::vector<Input> inputs_of(const boolean::Program& program, const boolean::Trace& trace,
                             const boolean::Step& first) {
  std::vector<Input> inputs;
  const auto add = [&](Variable variable) {
    const std::string name = name_of(program, first, variable);
    const std::string value = truth(first.before[variable]);
    inputs.push_back(
        {place_of(program.procedures[program.main].position), "argument", name, value, name + " = " + value});
  };
  for (const unsigned global : trace.footprints[program.main]) add(Variable::global(global));
  for (unsigned local = 0; local < first.before.locals.size(); ++local) add(Variable::local(local));
  return inputs;
}

}  // namespace

Counterexample describe_boolean_trace(const boolean::Program& program, const boolean::Trace& trace,
                                      size_t most_steps) {
  const bool is_abridged = trace.length() > most_steps;
  std::vector<boolean::Step> steps = trace.steps(is_abridged ? most_steps / 2 : most_steps);
  const size_t head = steps.size();
  if (is_abridged) {
    const std::vector<boolean::Step> tail =
        trace.steps(most_steps - head, trace.length() - (most_steps - head));
    steps.insert(steps.end(), tail.begin(), tail.end());
  }
  const boolean::Step& last = steps.back();
  Counterexample run{
      .place = place_of(last.statement->position),
      .message = "assertion fails: " + boolean::print(program, last.procedure, last.statement->condition),
      .inputs = inputs_of(program, trace, steps.front()),
      .length = trace.length().to_string()};
  for (const boolean::Step& step : steps) {
    run.steps.push_back({.place = place_of(step.statement->position),
                         .function = program.procedures[step.procedure].name,
                         .depth = static_cast<unsigned>(step.depth),
                         .text = boolean::print(program, step.procedure, *step.statement),
                         .values = values_of(program, step),
                         .follows_gap = run.steps.size() == head});
  }
  return run;
}

}  // namespace predicant::report

#include "engines/slam/newton/symbolic_path.h"

#include "analysis/variable_use.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::engines::slam {

using ir::Expr;
using Kind = Event::Kind;

PathExecutor::PathExecutor(const ir::Program& program)
    : program_(program),
      locals_(analysis::locals_by_function(program)),
      unassigned_(program.functions.size()) {}

SymbolicPath PathExecutor::execute(std::span<const PathStep> steps) {
  SymbolicPath path;
  std::vector<Event>& events = path.events;
  std::vector<size_t> open_calls;
  for (const PathStep& step : steps) {
    const ir::Edge& edge = program_.at(step.site).edges[step.edge];
    const auto record = [&](Kind kind, Expr target, Expr written) {
      events.push_back({kind, step.site.function, step.site.location, target, written});
    };
    if (const auto* call = std::get_if<ir::Call>(&edge.statement)) {
      open_calls.push_back(events.size());
      record(Kind::Enter, {}, {});
      events.back().call = call;
      continue;
    }
    if (const auto* assume = std::get_if<ir::Assume>(&edge.statement)) {
      record(Kind::Assume, {}, assume->condition);
    } else if (const auto* assign = std::get_if<ir::Assign>(&edge.statement)) {
      record(Kind::Assign, assign->target, assign->value);
    } else if (const auto* havoc = std::get_if<ir::Havoc>(&edge.statement)) {
      record(Kind::Havoc, havoc->target, {});
    } else if (const auto* creation = std::get_if<ir::NewObject>(&edge.statement)) {
      record(Kind::Assign, creation->target, creation->counter);
      record(Kind::Assign, creation->counter, creation->counter + ir::number(1));
    }
    for (ir::LocationId next = edge.target; next == ir::Function::exit && !open_calls.empty();) {
      Event leave = events[open_calls.back()];
      leave.kind = Kind::Leave;
      leave.entered_at = open_calls.back();
      open_calls.pop_back();
      events.push_back(leave);
      next = program_.at({leave.function, leave.location}).edges[0].target;
    }
  }
  evaluate(events, {}, &path.choices);
  return path;
}

encode::Store PathExecutor::evaluate(std::span<Event> events, encode::Store values,
                                     std::vector<encode::ChoicePoint>* choices) {
  std::unordered_map<Expr, size_t> occurrences;
  const auto choose = [&](Expr variable, ir::Site site, Expr unassigned) {
    const Expr value = symbol(variable, occurrences[variable]++);
    values.set(variable, value);
    if (choices != nullptr) choices->push_back({site, value, ir::boolean(true), unassigned});
    return value;
  };
  std::vector<std::vector<Expr>> outer_locals;
  for (Event& event : events) {
    if (event.kind == Kind::Havoc) {
      event.value = choose(event.target, {event.function, event.location}, {});
    } else if (event.kind == Kind::Enter) {
      const ir::FunctionId callee = event.call->callee;
      std::vector<Expr>& saved = outer_locals.emplace_back();
      for (const Expr local : locals_[callee]) saved.push_back(values.get(local));
      std::vector<Expr> arguments;
      event.aliasing.clear();
      for (const Expr argument : event.call->arguments) {
        arguments.push_back(values.evaluate(argument));
        for (const Expr literal : aliasing_in(argument, values)) event.aliasing.push_back(literal);
      }
      for (size_t i = 0; i < arguments.size(); ++i)
        values.set(program_.functions[callee].parameters[i], arguments[i]);
      for (const Expr local : unassigned(callee)) choose(local, {}, local);
    } else if (event.kind == Kind::Leave) {
      const ir::FunctionId callee = event.call->callee;
      if (event.call->result) event.value = values.get(program_.functions[callee].result);
      for (size_t i = 0; i < outer_locals.back().size(); ++i)
        values.set(locals_[callee][i], outer_locals.back()[i]);
      outer_locals.pop_back();
      if (event.call->result) values.set(event.call->result, event.value);
    } else {
      event.value = values.evaluate(event.written);
      if (event.kind == Kind::Assign) event.aliasing = aliasing_in(event.written, values);
      if (event.kind == Kind::Assign) values.set(event.target, event.value);
    }
  }
  return values;
}

Expr PathExecutor::symbol(Expr variable, size_t occurrence) {
  std::vector<Expr>& made = symbols_[variable];
  if (occurrence == made.size()) made.push_back(ir::make_symbol_like(variable));
  return made[occurrence];
}

std::vector<Expr> PathExecutor::aliasing_in(Expr written, const encode::Store& values) {
  if (written.operands().empty()) return {};
  const auto [entry, is_new] = pointer_tests_.try_emplace(written);
  if (is_new) {
    for (const Expr node : ir::nodes_of(written)) {
      if (node.is(ir::Op::Equal) && node[0].is(ir::Op::Variable) && node[0].type().is_pointer())
        entry->second.push_back(node);
    }
  }
  std::vector<Expr> literals;
  for (const Expr test : entry->second) {
    const Expr outcome = values.evaluate(test);
    if (outcome.is_constant()) literals.push_back(outcome.is_true() ? test : !test);
  }
  return literals;
}

const std::vector<Expr>& PathExecutor::unassigned(ir::FunctionId function) {
  std::optional<std::vector<Expr>>& known = unassigned_[function];
  if (!known) known = analysis::possibly_unassigned(program_, function);
  return *known;
}

}  // namespace predicant::engines::slam

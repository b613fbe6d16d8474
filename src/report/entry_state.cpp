#include "report/entry_state.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/evaluate.h"
#include "ir/names.h"
#include "ir/print.h"

namespace predicant::report {

namespace {

constexpr uint64_t most_bytes_searched = 4096;

/// Where the variable lies, if it holds a part of an object.
std::optional<ir::Integer> address_of(ir::Expr variable, const ir::Program& program) {
  for (ir::ObjectId id = 1; id < program.objects.size() && program.lower_expression; ++id) {
    const ir::Object& object = program.objects[id];
    if (object.declared != variable.variable().declared) continue;
    for (uint64_t offset = 0; offset < std::min(object.size, most_bytes_searched); ++offset) {
      const ir::Expr address = ir::address(id) + ir::number(offset);
      if (program.lower_expression(ir::load(address, variable.type())) != variable) continue;
      const ir::Expr lowered = program.lower_expression(address);
      if (lowered.is_constant()) return lowered.value();
    }
  }
  return std::nullopt;
}

/// The scalars that get an arbitrary value to start with, in the order of the run.
std::vector<ir::Expr> scalar_arguments(const check::Trace& trace, const ir::Program& program) {
  std::vector<ir::Expr> variables;
  for (const check::Trace::Step& step : trace.steps) {
    const auto* havoc = std::get_if<ir::Havoc>(&program.at(step.site).edges[step.edge].statement);
    if (havoc != nullptr && havoc->choice == ir::Choice::Argument && havoc->target.sort() != ir::Sort::Array)
      variables.push_back(havoc->target);
  }
  return variables;
}

}  // namespace

EntryState::EntryState(const check::Trace& trace, const ir::Program& program) : program_(program) {
  find_arguments(trace);
  const std::vector<ir::Expr> scalars = scalar_arguments(trace, program);
  auto scalar = scalars.begin();
  for (const check::Trace::Input& input : trace.inputs) {
    if (input.choice != ir::Choice::Argument) continue;
    std::optional<ir::Integer> address;
    if (const size_t mark = input.origin.rfind('@'); mark != std::string::npos) {
      address = ir::Integer::parse(input.origin.substr(mark + 1));
    } else if (scalar != scalars.end()) {
      address = address_of(*scalar++, program);
    }
    if (!address) continue;
    cells_.push_back({&input, *address});
    cell_inputs_.insert(&input);
  }
  std::ranges::sort(cells_, {}, [](const Cell& cell) { return std::pair(cell.address, cell.input); });
}

void EntryState::find_arguments(const check::Trace& trace) {
  ir::Valuation values;
  for (const check::Trace::Step& step : trace.steps) {
    if (step.site.function != program_.start) continue;
    const ir::Statement& statement = program_.at(step.site).edges[step.edge].statement;
    if (const auto* call = std::get_if<ir::Call>(&statement)) {
      if (call->callee != program_.entry) continue;
      const std::vector<ir::Expr>& parameters = program_.functions[program_.entry].parameters;
      for (size_t index = 0; index < parameters.size(); ++index)
        arguments_[parameters[index]] = values(call->arguments[index]);
      return;
    }
    const std::vector<ir::Expr> targets = ir::targets_of(statement);
    if (!targets.empty() && targets[0].sort() != ir::Sort::Array) values.set(targets[0], step.value);
  }
}

ir::Integer EntryState::start_of_object(const ir::Integer& address) {
  return address - address.wrapped(ir::offset_bits, true);
}

ir::Expr EntryState::parameter_for(const ir::Integer& address) const {
  ir::Expr best;
  for (const auto& [parameter, value] : arguments_) {
    if (!parameter.type().is_pointer() || start_of_object(value) != start_of_object(address)) continue;
    const auto distance = [&](const ir::Integer& start) {
      return std::pair(start > address, abs(address - start));
    };
    if (best.empty() || distance(value) < distance(arguments_.at(best))) best = parameter;
  }
  return best;
}

std::string EntryState::spell(ir::Expr expr) const {
  return ir::to_c(expr, program_, program_.entry, program_.functions[program_.entry].position.line);
}

std::string EntryState::name_of(const Cell& cell) const {
  const ir::Type type = cell.input->type;
  if (const ir::Expr parameter = parameter_for(cell.address)) {
    const std::string name =
        spell(ir::load(parameter + ir::number(cell.address - arguments_.at(parameter)), type));
    const ir::ObjectId object = ir::NameTable::of(program_)->object_at(ir::number(cell.address));
    const bool is_whole = program_.objects[object].size == program_.size_of(type);
    return !is_whole && name == "*" + spell(parameter) ? name.substr(1) + "[0]" : name;
  }
  if (ir::NameTable::of(program_)->object_at(ir::number(start_of_object(cell.address))) != 0)
    return spell(ir::load(ir::number(cell.address), type));
  return cell.input->origin.substr(0, cell.input->origin.rfind('@'));
}

std::optional<std::string> EntryState::alias_of(ir::Expr parameter) const {
  const auto own = arguments_.find(parameter);
  if (own == arguments_.end() || !parameter.type().is_pointer() || start_of_object(own->second).is_zero())
    return std::nullopt;
  for (auto other = arguments_.begin(); other != own; ++other) {
    if (other->first.type().is_pointer() && start_of_object(other->second) == start_of_object(own->second))
      return spell(other->first + ir::number(own->second - other->second));
  }
  return std::nullopt;
}

}  // namespace predicant::report

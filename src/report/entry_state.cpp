#include "report/entry_state.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/names.h"
#include "ir/print.h"

namespace predicant::report {

namespace {

constexpr uint64_t most_bytes_searched = 4096;
constexpr unsigned most_bytes_joined = 8;
/// Of the name of an object that is made for a pointer in the precondition.
constexpr std::string_view argument_prefix = "object_of_";

/// Where the variable lies, if it holds a part of an object. Its name says so, by a path or by an offset.
std::optional<ir::Integer> address_of(ir::Expr variable, const ir::Program& program) {
  const ir::Variable& part = variable.variable();
  for (ir::ObjectId id = 1; id < program.objects.size() && program.lower_expression; ++id) {
    const ir::Object& object = program.objects[id];
    if (object.declared != part.declared || !part.name.starts_with(object.name)) continue;
    const ir::Expr start = ir::pointer_to(ir::number(id));
    if (const std::string stem = object.name + "_at_"; part.name.starts_with(stem)) {
      if (const auto offset = ir::Integer::parse(part.name.substr(stem.size())))
        return start.value() + *offset;
    }
    for (uint64_t offset = 0; offset < std::min(object.size, most_bytes_searched); ++offset) {
      const ir::Expr read = ir::load(ir::address(id) + ir::number(offset), part.type);
      if (program.lower_expression(read) == variable || ir::to_c(read, program, ir::no_function) == part.name)
        return start.value() + offset;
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
  find_pointers(trace);
  find_cells(trace);
}

ir::Valuation EntryState::valuation() const {
  ir::Valuation values;
  for (const auto& [variable, value] : values_) values.set(variable, value);
  return values;
}

/// Where the start function stores variables. A few cells of a region get their arbitrary values that way.
std::map<ir::Expr, ir::Integer> EntryState::stored_scalars(const check::Trace& trace) const {
  ir::Valuation values = valuation();
  std::map<ir::Expr, ir::Integer> addresses;
  for (const check::Trace::Step& step : trace.steps) {
    const auto* assignment = std::get_if<ir::Assign>(&program_.at(step.site).edges[step.edge].statement);
    if (assignment == nullptr || step.site.function != program_.start) continue;
    for (ir::Expr write = assignment->value; write.is(ir::Op::Store); write = write[0]) {
      if (write[2].is(ir::Op::Variable) && write[2].variable().role != ir::Variable::Role::Source)
        addresses.emplace(write[2], values(write[1]));
    }
  }
  return addresses;
}

void EntryState::find_cells(const check::Trace& trace) {
  const std::vector<ir::Expr> scalars = scalar_arguments(trace, program_);
  auto scalar = scalars.begin();
  const std::map<ir::Expr, ir::Integer> stored_at = stored_scalars(trace);
  std::set<ir::Integer> guesses;
  for (const check::Trace::Input& input : trace.inputs) {
    if (input.choice == ir::Choice::Ghost) guesses.insert(input.value);
  }
  for (const check::Trace::Input& input : trace.inputs) {
    if (input.choice != ir::Choice::Argument) continue;
    std::optional<ir::Integer> address;
    if (const size_t mark = input.origin.rfind('@'); mark != std::string::npos) {
      address = ir::Integer::parse(input.origin.substr(mark + 1));
    } else if (scalar != scalars.end()) {
      const auto stored = stored_at.find(*scalar);
      address = stored != stored_at.end() ? stored->second : address_of(*scalar, program_);
      ++scalar;
    }
    if (!address) continue;
    const ir::Integer offset = *address - start_of_object(*address);
    const unsigned bytes = program_.size_of(input.type);
    const std::optional<ir::Integer> size = size_of_object(*address);
    const bool is_inside =
        !object_at(*address).name.empty() && offset >= 0 && (!size || offset + bytes <= *size);
    // The check of an `assigns` clause looks at any address.
    const bool is_guessed = guesses.contains(*address) && (!is_inside || !(offset % bytes).is_zero());
    const bool is_idle = is_guessed || std::ranges::count(pointers_, address, &Pointer::address) != 0;
    (is_idle ? idle_inputs_ : cell_inputs_).insert(&input);
    if (!is_idle) cells_.push_back({&input, *address, is_inside});
  }
  std::ranges::sort(cells_, {}, [](const Cell& cell) { return std::pair(cell.address, cell.input); });
}

void EntryState::find_pointers(const check::Trace& trace) {
  std::vector<Pointer> stored;
  const ir::Call* entry_call = nullptr;
  for (auto step = trace.steps.begin(); step != trace.steps.end() && entry_call == nullptr; ++step) {
    if (step->site.function != program_.start) continue;
    const ir::Statement& statement = program_.at(step->site).edges[step->edge].statement;
    if (const auto* call = std::get_if<ir::Call>(&statement);
        call != nullptr && call->callee == program_.entry)
      entry_call = call;
    const std::vector<ir::Expr> targets = ir::targets_of(statement);
    if (targets.empty() || entry_call != nullptr) continue;
    const ir::Variable& target = targets[0].variable();
    if (!target.is_array) values_[targets[0]] = step->value;
    if (!target.type.is_pointer() || !object_at(step->value).name.starts_with(argument_prefix)) continue;
    const std::optional<ir::Integer> address =
        target.is_array ? step->index : address_of(targets[0], program_);
    if (address || target.role == ir::Variable::Role::Source)
      stored.push_back({targets[0], step->value, address});
  }
  if (entry_call == nullptr) return;

  ir::Valuation values = valuation();
  const std::vector<ir::Expr>& parameters = program_.functions[program_.entry].parameters;
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (parameters[index].type().is_pointer())
      pointers_.push_back({parameters[index], values(entry_call->arguments[index])});
  }
  for (Pointer& pointer : stored) {
    const ir::Expr holder = pointer.address ? path_to(*pointer.address) : ir::Expr();
    if (holder) pointer.path = ir::load(holder, ir::Type::pointer());
    const bool is_new = std::ranges::count(pointers_, pointer.path, &Pointer::path) == 0;
    if (is_new && (!holder.empty() || !pointer.address)) pointers_.push_back(pointer);
  }
}

std::vector<std::string> EntryState::obstacles(const ir::Violation& violation) const {
  std::vector<std::string> found;
  // The IR passes its address, in a variable that is not the user's.
  const auto is_struct = [&](const Pointer& each) {
    if (!each.path.is(ir::Op::Variable) || each.path.variable().role == ir::Variable::Role::Source)
      return false;
    return std::ranges::none_of(program_.objects, [&](const ir::Object& own) {
      return own.owner == program_.entry && own.name == each.path.variable().name &&
             own.source_type != nullptr && own.source_type->kind == ir::SourceType::Kind::Pointer;
    });
  };
  if (std::ranges::any_of(pointers_, is_struct))
    found.emplace_back("the entry function takes or returns a struct by value");
  std::ptrdiff_t held = 0;
  for (const ir::Object& object : program_.objects) {
    if (!object.name.starts_with(argument_prefix)) continue;
    const std::string name = object.name.substr(argument_prefix.size());
    held += name.starts_with("pointer_in_") ? 1 : 0;
    if (violation.message.ends_with("'" + name + "', which is const"))
      found.push_back("natively, " + name + " points to writable memory");
  }
  if (std::ranges::count_if(pointers_, [](const Pointer& each) { return each.path.is(ir::Op::Load); }) < held)
    found.emplace_back("the run starts with a pointer in memory that is also used at another type");
  return found;
}

bool EntryState::is_about_layout(const check::Trace::Input& input) const {
  if (input.choice != ir::Choice::Argument || is_cell(input)) return false;
  const auto is_chosen = [&](const Pointer& pointer) {
    return pointer.path.is(ir::Op::Variable) && pointer.path.variable().name == input.origin &&
           (!input.type.is_pointer() || input.value != pointer.value);
  };
  return idle_inputs_.contains(&input) || input.origin.find(' ') != std::string::npos ||
         std::ranges::any_of(pointers_, is_chosen);
}

ir::Integer EntryState::start_of_object(const ir::Integer& address) {
  return address - address.wrapped(ir::offset_bits, true);
}

/// Null's if there is none.
const ir::Object& EntryState::object_at(const ir::Integer& address) const {
  return program_.objects[ir::NameTable::of(program_)->object_at(ir::number(start_of_object(address)))];
}

std::optional<ir::Integer> EntryState::size_of_object(const ir::Integer& address) const {
  const ir::Object& object = object_at(address);
  if (object.size != 0) return object.size;
  for (const auto& [variable, value] : values_) {
    if (variable.variable().name == "extent_of_" + object.name) return value;
  }
  return std::nullopt;
}

ir::Expr EntryState::path_to(const ir::Integer& address) const {
  const auto distance = [&](const Pointer& from) {
    return std::pair(from.value > address, abs(address - from.value));
  };
  const Pointer* nearest = nullptr;
  for (const Pointer& pointer : pointers_) {
    if (start_of_object(pointer.value) != start_of_object(address)) continue;
    if (nearest == nullptr || distance(pointer) < distance(*nearest)) nearest = &pointer;
  }
  if (nearest != nullptr) return nearest->path + ir::number(address - nearest->value);
  return object_at(address).name.empty() ? ir::Expr() : ir::number(address);
}

std::string EntryState::spell(ir::Expr expr) const {
  return ir::to_c(expr, program_, program_.entry, program_.functions[program_.entry].position.line);
}

std::string EntryState::name_of(const Cell& cell) const {
  const ir::Expr path = path_to(cell.address);
  if (path.empty()) return cell.input->origin.substr(0, cell.input->origin.rfind('@'));
  const std::string name = spell(ir::load(path, cell.input->type));
  const bool is_whole = object_at(cell.address).size == program_.size_of(cell.input->type);
  return !is_whole && name == "*" + spell(path) ? name.substr(1) + "[0]" : name;
}

/// Memory that is used at several types is kept in small unsigned pieces. This joins those at the front into
/// the integer that the source declares there, and takes them.
std::optional<check::Trace::Input> EntryState::take_joined(std::span<const Cell>& cells) const {
  const ir::Expr path = path_to(cells[0].address);
  ir::Integer value;
  unsigned bytes = 0;
  for (size_t count = 0; count < cells.size() && bytes < most_bytes_joined && !path.empty(); ++count) {
    const check::Trace::Input& piece = *cells[count].input;
    if (cells[count].address != cells[0].address + bytes || piece.type.kind != ir::Type::Kind::Int) break;
    value += piece.value.wrapped(piece.type.bits, false) << 8 * bytes;
    bytes += program_.size_of(piece.type);
    for (const bool is_signed : {true, false}) {
      check::Trace::Input whole = piece;
      whole.type = ir::Type::integer(8 * bytes, is_signed);
      whole.value = value.wrapped(8 * bytes, is_signed);
      whole.origin = name_of({&whole, cells[0].address});
      if (whole.origin.starts_with("*(")) continue;
      cells = cells.subspan(count + 1);
      return whole;
    }
  }
  return std::nullopt;
}

std::vector<check::Trace::Input> EntryState::named_cells(size_t most) const {
  std::vector<check::Trace::Input> named;
  for (std::span<const Cell> rest = cells_; !rest.empty() && named.size() < most;) {
    // The check of a quantifier reads before it looks at the bounds.
    if (!rest[0].is_inside && (program_.has_contracts || !rest[0].input->matters)) {
      rest = rest.subspan(1);
    } else if (std::optional<check::Trace::Input> whole = take_joined(rest)) {
      named.push_back(*std::move(whole));
    } else {
      named.emplace_back(*rest[0].input).origin = name_of(rest[0]);
      rest = rest.subspan(1);
    }
  }
  return named;
}

std::optional<std::string> EntryState::value_of(const Pointer& pointer) const {
  const ir::Integer start = start_of_object(pointer.value);
  if (start.is_zero() || program_.declared_names.contains(object_at(start).name))
    return ir::value_to_c(pointer.value, ir::Type::pointer(), program_);
  for (const Pointer* other = pointers_.data(); other != &pointer; ++other) {
    if (start_of_object(other->value) == start)
      return spell(other->path + ir::number(pointer.value - other->value));
  }
  return std::nullopt;
}

}  // namespace predicant::report

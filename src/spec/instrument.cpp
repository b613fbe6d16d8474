#include "spec/instrument.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/rule.h"

namespace predicant::spec {
namespace {

using ir::Fault;

/// What a verdict takes for granted when the fault is undefined behaviour and is not checked.
const char* assumed_absence(Fault fault) {
  switch (fault) {
    case Fault::Overflow: return "signed arithmetic does not overflow (no-overflow is not checked)";
    case Fault::DivisionByZero: return "no divisor is zero (no-div-by-zero is not checked)";
    case Fault::InvalidShift: return "every shift is defined (valid-shift is not checked)";
    case Fault::InvalidDereference: return "every memory access is valid (valid-deref is not checked)";
    default: return nullptr;
  }
}

class Instrumenter {
 public:
  Instrumenter(ir::Program& program, const Properties& properties)
      : program_(program), properties_(properties) {}

  std::vector<std::string> run() {
    for (ir::Function& function : program_.functions) {
      const auto original_locations = static_cast<ir::LocationId>(function.locations.size());
      for (ir::LocationId location = 0; location < original_locations; ++location)
        rewrite(function, location);
    }
    assume_memory_is_used_well();
    if (!unchecked_label_ || !properties_.are_defaults()) return {};
    return {unchecked_label_->to_string() +
            ": the label ERROR is not checked by default; use --property error-label to check it"};
  }

 private:
  void rewrite(ir::Function& function, ir::LocationId location) {
    std::vector<ir::Edge>& edges = function.locations[location].edges;
    if (edges.size() != 1) return;
    if (const auto* skip = std::get_if<ir::Skip>(&edges[0].statement); skip != nullptr && skip->probe) {
      skip->probe->violation.property = properties_.name_of(skip->probe->violation.fault).value();
    }
    if (!std::holds_alternative<ir::Check>(edges[0].statement)) return;
    ir::Edge edge = std::move(edges[0]);
    edges.clear();

    auto& check = std::get<ir::Check>(edge.statement);
    if (!check.violation.position.known()) check.violation.position = edge.position;
    if (ir::is_in_rule(function.position)) excuse_program(check.violation);
    const std::optional<std::string> property = properties_.name_of(check.violation.fault);
    if (check.condition.is_true()) {
      function.add_edge(location, edge.target, ir::Skip{}, edge.position);
    } else if (property || check.violation.fault == Fault::Unsupported) {
      check.violation.property = property.value_or("");
      branch_to_error(function, location, edge, check);
    } else {
      function.add_edge(location, edge.target, unchecked(check), edge.position);
    }
  }

  /// A handler's own undefined behaviour violates none of the program's properties.
  void excuse_program(ir::Violation& violation) const {
    if (violation.fault == Fault::BrokenRule || violation.fault == Fault::LostAllocation ||
        !properties_.checks(violation.fault))
      return;
    violation = {.message = "a fault in the rule itself (" + violation.message + ")",
                 .position = violation.position};
  }

  static void branch_to_error(ir::Function& function, ir::LocationId location, const ir::Edge& edge,
                              ir::Check& check) {
    const ir::LocationId error = function.add_location();
    function.locations[error].violation = std::make_shared<const ir::Violation>(std::move(check.violation));
    function.add_edge(location, edge.target, ir::Assume{check.condition}, edge.position);
    function.add_edge(location, error, ir::Assume{!check.condition}, edge.position);
  }

  ir::Statement unchecked(const ir::Check& check) {
    assume_absent(check.violation.fault);
    if (check.violation.fault == Fault::ErrorLabel && !unchecked_label_) {
      unchecked_label_ = check.violation.position;
    }
    if (!check.ends_run) return ir::Skip{};
    return ir::Assume{check.condition, ir::Assume::Kind::Defined};
  }

  void assume_absent(Fault fault) {
    const char* assumption = assumed_absence(fault);
    if (assumption != nullptr && !properties_.checks(fault)) program_.assumptions.insert(assumption);
  }

  /// Memory has no Checks unless a property asks for them, so their absence tells us nothing.
  void assume_memory_is_used_well() {
    const auto holds_addresses = [](ir::Expr variable) {
      return variable.type().is_pointer() || variable.variable().is_array;
    };
    if (std::ranges::any_of(program_.variables, holds_addresses)) assume_absent(Fault::InvalidDereference);
  }

  ir::Program& program_;
  const Properties& properties_;
  std::optional<ir::Position> unchecked_label_;
};

}  // namespace

std::vector<std::string> instrument(ir::Program& program, const Properties& properties) {
  return Instrumenter(program, properties).run();
}

}  // namespace predicant::spec

#include "spec/checks.h"

#include <map>
#include <tuple>

namespace predicant::spec {
namespace {

/// Leads the branch to an error location to where the good case goes.
void go_on_after(ir::Function& function, ir::LocationId error) {
  for (ir::Location& location : function.locations) {
    if (location.edges.size() == 2 && location.edges[1].target == error)
      location.edges = {{location.edges[0].target, ir::Skip{}, location.edges[0].position}};
  }
}

void remove_probes(ir::Program& program) {
  for (ir::Function& function : program.functions) {
    for (ir::Location& location : function.locations) {
      for (ir::Edge& edge : location.edges) {
        if (auto* skip = std::get_if<ir::Skip>(&edge.statement)) skip->probe.reset();
      }
    }
  }
}

}  // namespace

std::vector<Check> checks_of(const ir::Program& program) {
  using Key = std::tuple<bool, std::string_view, unsigned, unsigned, ir::Fault>;
  std::map<Key, Check> checks;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    const ir::Function& function = program.functions[id];
    for (ir::LocationId location = 0; location < function.locations.size(); ++location) {
      if (!function.locations[location].violation) continue;
      ir::Violation violation = *function.locations[location].violation;
      ir::Position& at = violation.position;
      Key key{false, at.file, at.line, at.column, violation.fault};
      if (violation.fault == ir::Fault::LostAllocation) {
        // A leak may be noticed far from where it happens, so its locations cannot be told apart.
        at = {};
        key = {true, "", 0, 0, violation.fault};
      } else if (!at.known()) {
        violation.message += " in " + function.name;
        key = {true, function.name, 0, 0, violation.fault};
      }
      checks.try_emplace(key, Check{std::move(violation)}).first->second.sites.push_back({id, location});
    }
  }
  std::vector<Check> list;
  for (auto& [key, check] : checks) list.push_back(std::move(check));
  return list;
}

void retire(ir::Program& program, const Check& check) {
  const ir::Fault fault = check.violation.fault;
  for (const ir::Site site : check.sites) {
    ir::Function& function = program.functions[site.function];
    function.locations[site.location].violation.reset();
    if (fault == ir::Fault::ErrorLabel || fault == ir::Fault::LostAllocation)
      go_on_after(function, site.location);
  }
  if (fault == ir::Fault::LostAllocation) remove_probes(program);
}

}  // namespace predicant::spec

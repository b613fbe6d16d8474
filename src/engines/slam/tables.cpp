#include "engines/slam/tables.h"

#include <map>

#include "ir/walk.h"

namespace predicant::engines::slam {
namespace {

using ir::Expr;

/// For fewer, predicates are cheap enough.
constexpr size_t least_entries = 16;

std::map<Expr, Expr> fixed_pointers(const ir::Program& program) {
  std::map<Expr, Expr> addresses;
  const ir::Function& start = program.functions[program.start];
  for (const ir::Location& location : start.locations) {
    const auto* assign =
        location.edges.empty() ? nullptr : std::get_if<ir::Assign>(&location.edges[0].statement);
    if (assign == nullptr || !assign->value.is_constant() || assign->value.value().is_zero()) continue;
    if (assign->target.type().is_pointer() && assign->target.variable().owner == ir::no_function)
      addresses[assign->target] = assign->value;
  }
  for (const ir::Function& function : program.functions) {
    if (&function == &start) continue;
    for (const ir::Location& location : function.locations) {
      for (const ir::Edge& edge : location.edges) {
        for (const Expr target : ir::targets_of(edge.statement)) addresses.erase(target);
      }
    }
  }
  return addresses;
}

}  // namespace

std::optional<ir::Program> with_tables_folded(const ir::Program& program) {
  const std::map<Expr, Expr> addresses = fixed_pointers(program);
  if (addresses.size() < least_entries) return std::nullopt;
  ir::Rewriter fold;
  for (const auto& [pointer, address] : addresses) fold.replace(pointer, address);
  ir::Program folded = program;
  for (ir::FunctionId id = 0; id < folded.functions.size(); ++id) {
    if (id == folded.start) continue;
    for (ir::Location& location : folded.functions[id].locations) {
      for (ir::Edge& edge : location.edges) {
        if (auto* assign = std::get_if<ir::Assign>(&edge.statement)) assign->value = fold(assign->value);
      }
    }
  }
  return folded;
}

}  // namespace predicant::engines::slam

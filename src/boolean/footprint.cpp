#include "boolean/footprint.h"

#include <numeric>
#include <set>

#include "analysis/components.h"

namespace predicant::boolean {

void for_each_statement(const std::vector<Statement>& block,
                        const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

void for_each_part(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) for_each_part(operand, visit);
}

void for_each_part(const Statement& statement, const std::function<void(const Expr&)>& visit) {
  for (const Expr& value : statement.values) for_each_part(value, visit);
  for_each_part(statement.condition, visit);
}

std::vector<std::vector<unsigned>> callees_first(const Program& program) {
  analysis::Adjacency calls;
  for (const Procedure& procedure : program.procedures) {
    calls.emplace_back();
    for_each_statement(procedure.body, [&](const Statement& statement) {
      if (statement.kind == Kind::Call) calls.back().push_back(statement.callee);
    });
  }
  std::vector<unsigned> all(calls.size());
  std::iota(all.begin(), all.end(), 0);
  return analysis::strong_components(calls, all);
}

std::vector<Footprint> footprints_of(const Program& program) {
  std::vector<Footprint> footprints(program.procedures.size());
  for (const std::vector<unsigned>& group : callees_first(program)) {
    std::set<unsigned> used;
    std::set<unsigned> changed;
    std::set<unsigned> callees;
    const auto read = [&](const Expr& part) {
      if ((part.op == Op::Value || part.op == Op::NewValue) && part.variable.is_global)
        used.insert(part.variable.index);
    };
    for (const unsigned member : group) {
      for_each_part(program.procedures[member].enforce, read);
      for_each_statement(program.procedures[member].body, [&](const Statement& statement) {
        for_each_part(statement, read);
        for (const auto& target : statement.targets) {
          if (target && target->is_global) changed.insert(target->index);
        }
        if (statement.kind == Kind::Call) callees.insert(statement.callee);
      });
    }
    for (const unsigned callee : callees) {
      used.insert(footprints[callee].used.begin(), footprints[callee].used.end());
      changed.insert(footprints[callee].changed.begin(), footprints[callee].changed.end());
    }
    used.insert(changed.begin(), changed.end());
    for (const unsigned member : group)
      footprints[member] = {{used.begin(), used.end()}, {changed.begin(), changed.end()}};
  }
  return footprints;
}

}  // namespace predicant::boolean

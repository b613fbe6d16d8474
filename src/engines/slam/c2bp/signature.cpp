#include "engines/slam/c2bp/signature.h"

#include <algorithm>
#include <set>

#include "ir/old_value.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {
namespace {

using ir::Expr;

bool is_global(Expr variable) {
  return variable.variable().owner == ir::no_function;
}

std::set<Expr> assigned_in(const ir::Function& function) {
  std::set<Expr> assigned;
  for (const ir::Location& location : function.locations) {
    for (const ir::Edge& edge : location.edges) {
      for (const Expr target : ir::targets_of(edge.statement)) assigned.insert(target);
    }
  }
  return assigned;
}

}  // namespace

Expr on_entry(const ir::Function& function, Expr predicate) {
  ir::Rewriter to_present;
  for (const Expr variable : ir::variables_of(predicate)) {
    if (const Expr remembered = ir::remembered_by(variable)) {
      to_present.replace(variable, remembered);
    } else if (!is_global(variable) && std::ranges::count(function.parameters, variable) == 0) {
      return {};
    }
  }
  return to_present(predicate);
}

Interface interface_of(const ir::Program& program, ir::FunctionId id, const std::vector<Expr>& predicates,
                       const std::vector<Expr>& written, const Vocabulary& globals) {
  const ir::Function& function = program.functions[id];
  Interface interface;
  if (predicates.empty()) return interface;

  // Of the predicates that are the same on entry, such as `x > 0` and `\old(x) > 0`, one is passed.
  std::vector<Expr> others;
  std::set<Expr> passed;
  for (const Expr predicate : predicates) {
    const Expr initial = on_entry(function, predicate);
    const bool is_passed = initial && !initial.is_constant() && !globals.find(initial) &&
                           passed.insert(ir::atom_of(initial)).second;
    if (is_passed) interface.signature.parameters.push_back(initial);
    (is_passed ? interface.locals : others).push_back(predicate);
  }
  interface.locals.insert(interface.locals.end(), others.begin(), others.end());

  // A parameter that is assigned no longer says anything about the argument.
  const std::set<Expr> assigned = assigned_in(function);
  std::set<Expr> unchanged;
  ir::Rewriter to_old;
  for (const Expr parameter : function.parameters) {
    if (assigned.contains(parameter)) continue;
    unchanged.insert(parameter);
    to_old.replace(parameter, ir::old_value(id, parameter));
  }
  const auto outlives_call = [&](Expr variable) {
    return is_global(variable) || variable == function.result || unchanged.contains(variable) ||
           !ir::remembered_by(variable).empty();
  };
  const auto is_news = [&](Expr variable) {
    return variable == function.result || std::ranges::binary_search(written, variable);
  };
  for (unsigned i = 0; i < interface.locals.size(); ++i) {
    const std::vector<Expr> variables = ir::variables_of(interface.locals[i]);
    if (!std::ranges::all_of(variables, outlives_call) || std::ranges::none_of(variables, is_news)) continue;
    interface.signature.results.push_back(to_old(interface.locals[i]));
    interface.returned.push_back(i);
  }
  return interface;
}

}  // namespace predicant::engines::slam::c2bp

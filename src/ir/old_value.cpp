#include "ir/old_value.h"

#include <map>

namespace predicant::ir {
namespace {

struct Ghosts {
  std::map<std::pair<FunctionId, Expr>, Expr> by_variable;
  std::map<Expr, Expr> variables;
};

Ghosts& ghosts() {
  static auto* all = new Ghosts;
  return *all;
}

}  // namespace

Expr old_value(FunctionId function, Expr variable) {
  Expr& ghost = ghosts().by_variable[{function, variable}];
  if (ghost.empty()) {
    Variable copy = variable.variable();
    copy.name = "\\old(" + copy.name + ")";
    copy.role = Variable::Role::Ghost;
    copy.owner = function;
    ghost = make_variable(std::move(copy));
    ghosts().variables.emplace(ghost, variable);
  }
  return ghost;
}

Expr remembered_by(Expr ghost) {
  const auto found = ghosts().variables.find(ghost);
  return found != ghosts().variables.end() ? found->second : Expr();
}

}  // namespace predicant::ir

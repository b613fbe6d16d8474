#include "ir/program.h"

namespace predicant::ir {

LocationId Function::add_location() {
  locations.emplace_back();
  return locations.size() - 1;
}

void Function::add_edge(LocationId from, LocationId to, Statement statement, const Position& at) {
  locations[from].edges.push_back({to, std::move(statement), at});
}

Expr Program::add_variable(Variable variable) {
  return variables.emplace_back(make_variable(std::move(variable)));
}

unsigned Program::size_of(Type type) const {
  if (type.is_pointer()) return pointer_bytes;
  if (type.is_float() && type.bits > 64) return pointer_bytes == 8 ? 16 : 12;
  return (type.bits + 7) / 8;
}

std::vector<Expr> operands_of(const Statement& statement) {
  using List = std::vector<Expr>;
  return std::visit(
      Overloaded{[](const Assume& assume) { return List{assume.condition}; },
                 [](const Check& check) { return List{check.condition}; },
                 [](const Assign& assign) { return List{assign.value}; },
                 [](const NewObject& fresh) { return List{fresh.counter}; },
                 [](const Call& call) { return call.arguments; }, [](const auto&) { return List{}; }},
      statement);
}

std::vector<Expr> targets_of(const Statement& statement) {
  using List = std::vector<Expr>;
  return std::visit(Overloaded{[](const Assign& assign) { return List{assign.target}; },
                               [](const Havoc& havoc) { return List{havoc.target}; },
                               [](const NewObject& fresh) { return List{fresh.target, fresh.counter}; },
                               [](const Call& call) { return call.result ? List{call.result} : List{}; },
                               [](const auto&) { return List{}; }},
                    statement);
}

}  // namespace predicant::ir

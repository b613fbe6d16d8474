#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "boolean/program.h"

namespace predicant::boolean {

/// Small programs with every construct, recursion included. Every third has a main that makes many calls in
/// known states, so that procedures are entered in one new context after another.
class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed), has_many_contexts_(seed % 3 == 0) {}

  Program generate() {
    for (unsigned index = has_many_contexts_ ? 3 : below(4); index > 0; --index)
      program_.globals.push_back("g" + std::to_string(index));
    program_.procedures.resize(2 + below(3));
    for (unsigned index = 0; index < program_.procedures.size(); ++index) {
      Procedure& procedure = program_.procedures[index];
      procedure = {.name = index == 0 ? "main" : "p" + std::to_string(index),
                   .parameters = has_many_contexts_ && index > 0 ? 2 : below(3),
                   .results = below(3)};
      while (procedure.locals.size() < std::max(procedure.parameters, 1 + below(3)))
        procedure.locals.push_back("v == " + std::to_string(procedure.locals.size()));
    }
    for (Procedure& procedure : program_.procedures) fill(procedure);
    return std::move(program_);
  }

 private:
  unsigned below(size_t bound) { return static_cast<unsigned>(random_() % bound); }

  std::vector<Variable> scope() const {
    std::vector<Variable> variables;
    for (unsigned index = 0; index < program_.globals.size(); ++index)
      variables.push_back(Variable::global(index));
    for (unsigned index = 0; index < procedure_->locals.size(); ++index)
      variables.push_back(Variable::local(index));
    return variables;
  }

  std::vector<std::optional<Variable>> targets(size_t count) {
    std::vector<Variable> left = scope();
    std::vector<std::optional<Variable>> chosen(count);
    for (auto& target : chosen) {
      if (left.empty() || below(8) == 0) continue;
      const auto position = left.begin() + below(left.size());
      target = *position;
      left.erase(position);
    }
    return chosen;
  }

  Expr expr(unsigned depth, bool is_constraint = false) {
    if (depth == 0 || below(3) == 0) {
      if (below(4) == 0) return below(3) == 0 ? any() : constant(below(2) == 0);
      const Variable variable = scope()[below(scope().size())];
      return is_constraint && below(2) == 0 ? new_value_of(variable) : value_of(variable);
    }
    const std::vector ops{Op::Not, Op::Not, Op::And, Op::Or, Op::Xor, Op::Equal, Op::Implies, Op::Choose};
    Expr result{.op = ops[below(ops.size())]};
    const bool is_chain = result.op == Op::And || result.op == Op::Or || result.op == Op::Xor;
    for (unsigned count = result.op == Op::Not ? 1 : 2 + (is_chain ? below(2) : 0); count > 0; --count)
      result.operands.push_back(expr(depth - 1, is_constraint));
    return result;
  }

  std::vector<Expr> exprs(size_t count, bool are_constants = false) {
    std::vector<Expr> values(count);
    for (Expr& value : values) value = are_constants ? constant(below(2) == 0) : expr(2);
    return values;
  }

  Expr likely() { return {.op = Op::Or, .operands = {expr(1), expr(1), expr(0)}}; }

  Statement assignment(bool of_constants) {
    Statement result{.kind = Kind::Assign, .targets = targets(of_constants ? scope().size() : 1 + below(3))};
    result.values = exprs(result.targets.size(), of_constants);
    if (!of_constants && below(5) == 0) result.condition = expr(2, true);
    return result;
  }

  Statement invocation(unsigned callee, bool with_constants) {
    const Procedure& procedure = program_.procedures[callee];
    return {.kind = Kind::Call,
            .targets = targets(below(4) == 0 ? 0 : procedure.results),
            .values = exprs(procedure.parameters, with_constants),
            .callee = callee};
  }

  Statement statement(unsigned depth) {
    const unsigned choice = below(depth == 0 ? 15 : 20);
    if (choice < 6) return assignment(choice == 0);
    if (choice < 9) return invocation(below(10) == 0 ? 0 : 1 + below(program_.procedures.size() - 1), false);
    if (choice < 11) return assertion(below(2) == 0 ? likely() : expr(2));
    if (choice == 11) return below(2) == 0 ? assume(likely()) : skip();
    if (choice == 12) return return_values(exprs(procedure_->results));
    if (choice < 15)
      return labels_.empty() ? skip()
                             : jump({labels_[below(labels_.size())], labels_[below(labels_.size())]});
    if (choice < 19)
      return {.kind = Kind::If,
              .condition = expr(1),
              .body = block(below(3), depth - 1),
              .otherwise = block(below(3), depth - 1)};
    return {.kind = Kind::While, .condition = expr(1), .body = block(below(3), depth - 1)};
  }

  std::vector<Statement> block(unsigned length, unsigned depth) {
    std::vector<Statement> statements;
    for (; length > 0; --length) {
      statements.push_back(statement(depth));
      if (unplaced_.empty() || below(3) != 0) continue;
      statements.back().labels = {unplaced_.back()};
      unplaced_.pop_back();
    }
    return statements;
  }

  void fill(Procedure& procedure) {
    procedure_ = &procedure;
    labels_ = unplaced_ =
        below(3) == 0 ? std::vector<std::string>{"A", "7", "b c"} : std::vector<std::string>{};
    if (below(5) == 0) procedure.enforce = likely();
    const bool is_main = procedure.name == "main";
    for (unsigned count = is_main && has_many_contexts_ ? 16 : 0; count > 0; --count) {
      procedure.body.push_back(assignment(true));
      procedure.body.push_back(branch(any(), {invocation(1, true)}));
    }
    if (is_main) procedure.body.push_back(assignment(true));
    for (Statement& each : block(below(7) + (is_main ? 3 : 0), 2)) procedure.body.push_back(std::move(each));
    if (!unplaced_.empty()) procedure.body.push_back({.labels = unplaced_});
  }

  std::mt19937 random_;
  bool has_many_contexts_;
  Program program_;
  const Procedure* procedure_ = nullptr;
  std::vector<std::string> labels_, unplaced_;
};

}  // namespace predicant::boolean

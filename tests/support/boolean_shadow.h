// Runs a Boolean program beside the C program that it abstracts, with each variable true to its predicate.
#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "check/machine/machine.h"
#include "engines/slam/abstractor.h"
#include "ir/build.h"
#include "ir/old_value.h"
#include "ir/walk.h"

namespace predicant::testing {

class BooleanShadow {
 public:
  BooleanShadow(const boolean::Program& program, const engines::slam::Abstractor& abstractor,
                check::Machine& machine)
      : program_(program), abstractor_(abstractor), machine_(machine) {
    observe();
    state_ = {truth_.globals, {{program.main, 0, truth_.locals}}};
  }

  /// Lets the machine take an edge. False if the Boolean program cannot follow.
  bool step() {
    using Status = check::Machine::Status;
    const Status status = machine_.step();
    if (status != Status::Running && status != Status::Violated) return true;
    observe();
    return follow(state_, false);
  }

 private:
  using Bits = std::vector<bool>;
  using Kind = boolean::Kind;
  struct Frame {
    unsigned procedure = 0;
    size_t next = 0;
    Bits locals;
  };
  struct State {
    Bits globals;
    std::vector<Frame> frames;

    bool get(boolean::Variable v) const { return (v.is_global ? globals : frames.back().locals)[v.index]; }
    void set(std::optional<boolean::Variable> v, bool value) {
      if (v) (v->is_global ? globals : frames.back().locals)[v->index] = value;
    }
  };

  void observe() {
    const ir::FunctionId function = machine_.site().function;
    old_values_.resize(machine_.call_stack().size());
    const auto holds = [&](boolean::Variable variable) {
      const ir::Expr predicate = abstractor_.predicate_of(function, variable);
      if (predicate.empty()) return false;
      ir::Rewriter with_old_values;
      for (const ir::Expr node : ir::nodes_of(predicate)) {
        // The cells of old arrays that we read have constant addresses.
        const ir::Expr ghost = node.is(ir::Op::Select) ? node[0] : node, original = ir::remembered_by(ghost);
        if (original.empty() || node.sort() == ir::Sort::Array) continue;
        const ir::Expr now = ir::number(machine_.value(ir::substitute(node, ghost, original)));
        with_old_values.replace(node, old_values_.back().emplace(node, now).first->second);
      }
      return !machine_.value(with_old_values(predicate)).is_zero();
    };
    truth_ = {};
    for (unsigned i = 0; i < program_.globals.size(); ++i)
      truth_.globals.push_back(holds(boolean::Variable::global(i)));
    for (unsigned i = 0; i < program_.procedures[function].locals.size(); ++i)
      truth_.locals.push_back(holds(boolean::Variable::local(i)));
  }

  /// Whether the expression can have the value.
  static bool can_be(bool value, const boolean::Expr& expr, const State& now, const State& next) {
    const auto operand_can = [&](const boolean::Expr& operand) { return can_be(value, operand, now, next); };
    switch (expr.op) {
      case boolean::Op::False: return !value;
      case boolean::Op::True: return value;
      case boolean::Op::Any: return true;
      case boolean::Op::Value: return now.get(expr.variable) == value;
      case boolean::Op::NewValue: return next.get(expr.variable) == value;
      case boolean::Op::Not: return can_be(!value, expr.operands[0], now, next);
      case boolean::Op::And:
      case boolean::Op::Or:
        return value == (expr.op == boolean::Op::And) ? std::ranges::all_of(expr.operands, operand_can)
                                                      : std::ranges::any_of(expr.operands, operand_can);
      case boolean::Op::Choose:
        return operand_can(expr.operands[0]) || (value && can_be(false, expr.operands[1], now, next));
      default: throw std::logic_error("the abstraction uses no such operator");
    }
  }

  static std::vector<Bits> outcomes(const std::vector<boolean::Expr>& values, const State& state) {
    std::vector<Bits> all(1);
    for (const boolean::Expr& expr : values) {
      std::vector<Bits> longer;
      for (const bool value : {false, true}) {
        if (!can_be(value, expr, state, state)) continue;
        for (const Bits& start : all) longer.emplace_back(start).push_back(value);
      }
      all = std::move(longer);
    }
    return all;
  }

  bool is_true_to_machine(const State& state) const {
    for (unsigned i = 0; i < truth_.locals.size(); ++i) {
      const boolean::Variable local = boolean::Variable::local(i);
      if (state.get(local) != truth_[local] &&
          !abstractor_.predicate_of(machine_.site().function, local).empty())
        return false;
    }
    return state.globals == truth_.globals;
  }

  /// Searches for a way that takes just the machine's last edge, and ends where the machine is now.
  bool follow(State state, bool took_edge) {
    const boolean::Procedure& procedure = program_.procedures[state.frames.back().procedure];
    const boolean::Statement& statement = procedure.body.at(state.frames.back().next);
    if (!can_be(true, procedure.enforce, state, state)) return false;
    if (took_edge && &statement == abstractor_.statement_at(machine_.site()) &&
        state.frames.size() == machine_.call_stack().size()) {
      if (is_true_to_machine(state)) state_ = state;
      return is_true_to_machine(state);
    }
    const auto origin = engines::slam::Abstractor::origin_of(state.frames.back().procedure, statement);
    if (origin.role == engines::slam::Origin::Role::Edge) {
      if (took_edge || origin.site != machine_.last_step().site || origin.edge != machine_.last_step().edge)
        return false;
      took_edge = true;
    }
    if (statement.kind == Kind::Goto) {
      for (size_t place = 0; place < procedure.body.size(); ++place) {
        const std::vector<std::string>& labels = procedure.body[place].labels;
        state.frames.back().next = place;
        if (std::ranges::find_first_of(labels, statement.destinations) != labels.end() &&
            follow(state, took_edge))
          return true;
      }
      return false;
    }
    return std::ranges::any_of(outcomes(statement.values, state), [&](const Bits& values) {
      const std::optional<State> next = execute(statement, values, state);
      return next && follow(*next, took_edge);
    });
  }

  std::optional<State> execute(const boolean::Statement& statement, Bits values, const State& state) const {
    State next = state;
    if (statement.kind == Kind::Call) {
      // The callee's other locals may start with any values, so they start with the right ones.
      for (size_t i = values.size(); i < program_.procedures[statement.callee].locals.size(); ++i)
        values.push_back(i < truth_.locals.size() && truth_.locals[i]);
      next.frames.push_back({statement.callee, 0, std::move(values)});
      return next;
    }
    if (statement.kind == Kind::Return) next.frames.pop_back();
    if (next.frames.empty()) return std::nullopt;
    Frame& frame = next.frames.back();
    const auto& targets = program_.procedures[frame.procedure].body[frame.next++].targets;
    for (size_t i = 0; i < targets.size(); ++i) next.set(targets[i], values.at(i));
    return can_be(true, statement.condition, state, next) ? std::optional(next) : std::nullopt;
  }

  const boolean::Program& program_;
  const engines::slam::Abstractor& abstractor_;
  check::Machine& machine_;
  std::vector<std::map<ir::Expr, ir::Expr>> old_values_;  ///< By depth of the call stack.
  boolean::Valuation truth_;
  State state_;
};

}  // namespace predicant::testing

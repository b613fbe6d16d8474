#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "boolean/program.h"

namespace predicant::boolean {

/// The meaning of a small program, one concrete state at a time. A state is the globals and then the locals,
/// as bits.
class Enumeration {
 public:
  using Bits = unsigned;
  /// A procedure, and its globals and parameters on entry.
  using Entry = std::pair<unsigned, Bits>;
  /// The globals and then the results; nothing for a failure.
  using Outcome = std::optional<Bits>;

  explicit Enumeration(const Program& program)
      : program_(program), globals_(static_cast<unsigned>(program.globals.size())) {
    for (unsigned index = 0; index < program.procedures.size(); ++index)
      link(index, program.procedures[index].body, nullptr);
    for (Bits bits = 0; bits < 1U << (globals_ + program.procedures[program.main].parameters); ++bits)
      enter({program.main, bits});
    for (; !work_.empty(); work_.pop_front()) step(work_.front());
  }

  std::optional<size_t> shortest_failure() const {
    std::optional<size_t> best;
    for (const auto& [entry, ends] : outcomes) {
      const auto failure = ends.find(std::nullopt);
      if (entry.first == program_.main && failure != ends.end() && (!best || failure->second < *best))
        best = failure->second;
    }
    return best;
  }

  std::map<const Statement*, std::set<Bits>> states;
  std::map<Entry, std::map<Outcome, size_t>> outcomes;  ///< With the fewest steps.
  std::set<const Statement*> failing_assertions;

 private:
  using Item = std::tuple<Entry, const Statement*, Bits>;

  const Statement* link(unsigned procedure, const std::vector<Statement>& block, const Statement* next) {
    for (size_t index = block.size(); index-- > 0;) {
      const Statement& statement = block[index];
      for (const std::string& label : statement.labels) labels_[{procedure, label}] = &statement;
      const bool branches = statement.kind == Kind::If || statement.kind == Kind::While;
      successors_[{&statement, true}] =
          branches ? link(procedure, statement.body, statement.kind == Kind::If ? next : &statement) : next;
      successors_[{&statement, false}] = link(procedure, statement.otherwise, next);
      next = &statement;
    }
    return next;
  }

  Bits mask(Variable variable) const { return 1U << (variable.index + (variable.is_global ? 0 : globals_)); }
  Bits globals_of(Bits state) const { return state % (1U << globals_); }

  static std::set<bool> apply(Op op, bool left, bool right) {
    if (op == Op::Choose) return left || right ? std::set{left} : std::set{false, true};
    if (op == Op::And || op == Op::Or) return {op == Op::And ? left && right : left || right};
    return {op == Op::Implies ? !left || right : (left == right) == (op == Op::Equal)};
  }

  std::set<bool> values(const Expr& expr, Bits state, Bits after = 0) const {
    if (expr.op == Op::Any) return {false, true};
    if (expr.op == Op::True || expr.op == Op::False) return {expr.op == Op::True};
    if (expr.operands.empty()) return {((expr.op == Op::Value ? state : after) & mask(expr.variable)) != 0};
    std::set<bool> result = values(expr.operands[0], state, after);
    if (expr.op == Op::Not) return result.size() == 2 ? result : std::set{!*result.begin()};
    for (size_t index = 1; index < expr.operands.size(); ++index) {
      for (const bool left : std::exchange(result, {})) {
        for (const bool right : values(expr.operands[index], state, after))
          result.merge(apply(expr.op, left, right));
      }
    }
    return result;
  }

  std::vector<Bits> tuples(const std::vector<Expr>& exprs, Bits state) const {
    std::vector<Bits> result{0};
    for (size_t index = 0; index < exprs.size(); ++index) {
      for (const Bits start : std::exchange(result, {})) {
        for (const bool value : values(exprs[index], state))
          result.push_back(start | (value ? 1U << index : 0));
      }
    }
    return result;
  }

  Bits assigned(const Statement& statement, Bits state, Bits tuple) const {
    for (const auto& target : statement.targets) {
      if (target) state = tuple % 2 == 1 ? state | mask(*target) : state & ~mask(*target);
      tuple /= 2;
    }
    return state;
  }

  void enter(const Entry& entry) {
    if (!outcomes.try_emplace(entry).second) return;
    const Procedure& procedure = program_.procedures[entry.first];
    for (Bits rest = 0; rest < 1U << (procedure.locals.size() - procedure.parameters); ++rest)
      reach(entry, procedure.body.empty() ? nullptr : procedure.body.data(),
            entry.second | rest << (globals_ + procedure.parameters), 0);
  }

  void finish(const Entry& entry, Outcome outcome, size_t length) {
    const auto [known, is_new] = outcomes[entry].try_emplace(outcome, length);
    if (!is_new && known->second <= length) return;
    known->second = length;
    work_.insert(work_.end(), callers_[entry].begin(), callers_[entry].end());
  }

  void reach(const Entry& entry, const Statement* place, Bits state, size_t length) {
    const Procedure& procedure = program_.procedures[entry.first];
    if (!values(procedure.enforce, state).contains(true)) return;
    if (place == nullptr) {
      for (Bits results = 0; results < 1U << procedure.results; ++results)
        finish(entry, globals_of(state) | results << globals_, length);
      return;
    }
    const auto [known, is_new] = lengths_.try_emplace({entry, place, state}, length);
    if (!is_new && known->second <= length) return;
    known->second = length;
    states[place].insert(state);
    work_.push_back(known->first);
  }

  void call(const Item& item, Bits arguments, size_t length) {
    const auto& [entry, place, state] = item;
    const Entry callee{place->callee, globals_of(state) | arguments << globals_};
    callers_[callee].insert(item);
    enter(callee);
    for (const auto& [outcome, steps] : std::map(outcomes[callee])) {
      if (!outcome) {
        finish(entry, outcome, length + steps);
        continue;
      }
      const Bits returned = state - globals_of(state) + globals_of(*outcome);
      reach(entry, successors_[{place, true}], assigned(*place, returned, *outcome >> globals_),
            length + steps);
    }
  }

  void step(const Item item) {
    const auto& [entry, place, state] = item;
    const size_t length = lengths_[item] + 1;
    for (const std::string& label : place->destinations)
      reach(entry, labels_.at({entry.first, label}), state, length);
    if (place->kind == Kind::Goto) return;
    for (const Bits tuple : tuples(place->values, state)) {
      if (place->kind == Kind::Call) call(item, tuple, length);
      if (place->kind == Kind::Return) finish(entry, globals_of(state) | tuple << globals_, length);
      if (place->kind == Kind::Call || place->kind == Kind::Return) continue;
      const Bits after = assigned(*place, state, tuple);
      for (const bool value : values(place->condition, state, after)) {
        if (value || place->kind == Kind::If || place->kind == Kind::While)
          reach(entry, successors_[{place, value}], after, length);
        if (value || place->kind != Kind::Assert) continue;
        failing_assertions.insert(place);
        finish(entry, std::nullopt, length);
      }
    }
  }

  const Program& program_;
  unsigned globals_;
  std::map<std::pair<const Statement*, bool>, const Statement*> successors_;
  std::map<std::pair<unsigned, std::string>, const Statement*> labels_;
  std::map<Item, size_t> lengths_;
  std::map<Entry, std::set<Item>> callers_;
  std::deque<Item> work_;
};

}  // namespace predicant::boolean

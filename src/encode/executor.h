// Symbolic execution that joins paths as soon as they meet. It is the one place where statements become
// formulas: blocks and unrollings differ only in where they tell it to stop.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/loops.h"
#include "encode/symbolic_state.h"
#include "ir/program.h"

namespace predicant::encode {

/// A value that runs choose where the guard holds. Along any run, choices are made in their order of record.
struct ChoicePoint {
  ir::Site site;
  ir::Expr value, guard;
  ir::Expr unassigned;  ///< Instead of a site: the local that starts with this value.
};

class Executor {
 public:
  explicit Executor(const ir::Program& program);
  virtual ~Executor() = default;

  const ir::Program& program() const { return program_; }
  const analysis::LoopStructure& loops(ir::FunctionId function) { return plan(function).loops; }
  const std::vector<ir::Expr>& locals(ir::FunctionId function) const { return locals_[function]; }

 protected:
  /// How often a loop has gone round, or how deep a function has called itself.
  struct Repetitions {
    unsigned total = 0;
    unsigned open = 0;  ///< Those in which constants did not decide that it goes on.
  };

  /// Asked at each location. True takes the state away.
  virtual bool stops_at(ir::Site /*site*/, SymbolicState& /*state*/) { return false; }
  /// Asked before a loop goes round again, and at the entry of a function that is already active.
  virtual bool repeats(ir::Site /*site*/, Repetitions /*so_far*/, const Condition* /*condition*/) {
    return true;
  }
  /// Asked at each call. True means that `state` is now the one after it.
  virtual bool steps_over(const ir::Call& /*call*/, SymbolicState& /*state*/) { return false; }
  /// Asked when an edge leads to a loop head, before repeats(). False takes the state away.
  virtual bool enters_loop(ir::Site /*head*/, bool /*comes_round*/, SymbolicState& /*state*/) { return true; }
  /// The condition is null for a parameter.
  virtual ir::Expr assigned_value(ir::Expr /*target*/, ir::Expr value, const Condition* /*condition*/) {
    return value;
  }
  /// Told of each symbol that stands for what `variable` holds before it is written.
  virtual void leaves_unwritten(ir::Expr /*variable*/, ir::Expr /*symbol*/) {}
  virtual ir::Expr object_number(ir::Expr counter) { return counter; }

  /// Forgets the last execution. `calls` is the stack, outermost first.
  SymbolicState begin(std::vector<ir::Site> calls, Store values);
  /// Runs to the end of the outermost function, and returns the state there.
  std::optional<SymbolicState> run(ir::Site from, SymbolicState state, bool may_stop_at_once);
  /// Gives arbitrary values to the locals that the function may read before it writes them.
  void open_frame(ir::FunctionId function, SymbolicState& state);
  void bind_parameters(const ir::Call& call, Store& values);
  /// A symbol that is new in this execution. The next execution gets the same ones, so a solver can reuse
  /// what it has learnt.
  ir::Expr fresh(ir::Expr like);

  ConditionTree& conditions() { return *conditions_; }
  const std::vector<ir::Site>& calls() const { return calls_; }
  /// The conditions under which the execution reached an error location.
  const std::vector<const Condition*>& errors() const { return errors_; }
  std::vector<ChoicePoint>& choices() { return choices_; }

 private:
  struct Plan {
    analysis::LoopStructure loops;
    std::vector<ir::Expr> unassigned;
  };
  struct Activity {
    Repetitions depth;
    const Condition* entered_under = nullptr;
  };
  struct Symbols {
    std::vector<ir::Expr> made;
    size_t used = 0;
  };
  class Activation;

  const Plan& plan(ir::FunctionId function);
  /// False if no run gets past the statement.
  bool execute(ir::Site site, const ir::Statement& statement, SymbolicState& state);
  bool call(ir::Site site, const ir::Call& call, SymbolicState& state);
  void close_frame(const ir::Call& call, const std::vector<ir::Expr>& outer_locals, Store& values);

  const ir::Program& program_;
  std::vector<std::vector<ir::Expr>> locals_;
  std::vector<std::unique_ptr<Plan>> plans_;
  std::vector<Activity> activities_;
  std::unordered_map<ir::Expr, Symbols> symbols_;
  std::vector<Symbols*> used_symbols_;
  std::unique_ptr<ConditionTree> conditions_;
  std::vector<ir::Site> calls_;
  std::vector<const Condition*> errors_;
  std::vector<ChoicePoint> choices_;
};

}  // namespace predicant::encode

#include "encode/obligations.h"

#include <algorithm>
#include <utility>

#include "analysis/writes.h"
#include "encode/executor.h"
#include "ir/build.h"
#include "ir/old_value.h"
#include "ir/walk.h"

namespace predicant::encode {
namespace {

using ir::Expr;
using ir::FunctionId;

// Only following calls can make the encoding larger than the program.
constexpr size_t most_obligations_in_calls = 5000;
constexpr size_t most_calls = 20000;

/// The variables whose old values each formula uses.
using Remembered = std::map<Anchor, std::vector<Expr>>;

std::string describe(const ir::Function& function) {
  return "'" + function.name + "'" +
         (function.position.known() ? " at " + function.position.to_string() : "");
}

class Generator final : private Executor {
 public:
  Generator(const ir::Program& program, const std::set<FunctionId>& separate, const Remembered* remembered)
      : Executor(program),
        separate_(separate),
        remembered_(remembered),
        call_graph_(program),
        written_(analysis::written_globals_by_function(program, call_graph_)),
        at_entry_(program.functions.size()) {
    std::ranges::copy_if(program.variables, std::back_inserter(globals_),
                         [](Expr variable) { return variable.variable().owner == ir::no_function; });
  }

  std::variant<std::vector<Obligation>, std::string> generate() {
    for (const FunctionId id : call_graph_.bottom_up()) {
      const ir::Function& function = program().functions[id];
      if (call_graph_.is_recursive(id) && !separate_.contains(id))
        return "the recursive function " + describe(function) + " has no contract";
      if (!jumps_into_loop(id)) continue;
      if (!is_proved(id)) return "a jump leads into the middle of a loop in " + describe(function);
      cut_at_loops_.insert(id);
    }
    for (const FunctionId id : call_graph_.bottom_up()) {
      if (is_proved(id)) prove(id);
    }
    if (is_too_large()) return "the program is too large to prove without contracts";
    return std::move(obligations_);
  }

 private:
  bool is_proved(FunctionId id) const { return id == program().start || separate_.contains(id); }
  bool is_too_large() const {
    return obligations_in_calls_ > most_obligations_in_calls || followed_calls_ > most_calls;
  }

  bool jumps_into_loop(FunctionId id) {
    const analysis::LoopStructure& structure = loops(id);
    for (const ir::LocationId source : structure.order()) {
      for (const ir::Edge& edge : program().at({id, source}).edges) {
        const ir::LocationId head = structure.enclosing(edge.target);
        if (head != analysis::LoopStructure::none && !structure.contains(head, source)) return true;
      }
    }
    return structure.is_head(ir::Function::entry);
  }

  void prove(FunctionId id) {
    function_ = id;
    const analysis::LoopStructure& structure = loops(id);
    SymbolicState state = enter();
    if (structure.is_head(ir::Function::entry)) {
      require({Anchor::Kind::Loop, {id, ir::Function::entry}}, state.values, state);
    } else {
      finish(ir::Function::entry, std::move(state));
    }
    if (!cut_at_loops_.contains(id)) return;
    for (const ir::LocationId head : structure.order()) {
      if (!structure.is_head(head)) continue;
      state = enter();
      forget_writes(id, structure.order(), state);
      assume({Anchor::Kind::Loop, {id, head}}, state.values, state);
      finish(head, std::move(state));
    }
  }

  SymbolicState enter() {
    reported_errors_ = 0;
    SymbolicState state = begin({}, {});
    at_entry_[function_] = state.values;
    open_frame(function_, state);
    if (function_ != program().start) assume(Anchor::pre(function_), state.values, state);
    return state;
  }

  void finish(ir::LocationId from, SymbolicState state) {
    const std::optional<SymbolicState> at_exit = run({function_, from}, std::move(state), true);
    report_errors();
    if (at_exit && function_ != program().start) require(Anchor::post(function_), at_exit->values, *at_exit);
  }

  void forget_writes(FunctionId id, std::span<const ir::LocationId> locations, SymbolicState& state) {
    for (const Expr variable : analysis::written_at(program().functions[id], locations, written_))
      state.values.set(variable, fresh(variable));
  }

  bool stops_at(ir::Site site, SymbolicState& /*state*/) override {
    report_errors();
    last_site_ = site;
    return is_too_large();
  }

  bool enters_loop(ir::Site head, bool comes_round, SymbolicState& state) override {
    const Anchor anchor{Anchor::Kind::Loop, head};
    require(anchor, state.values, state).comes_round = comes_round;
    if (comes_round || cut_at_loops_.contains(head.function)) return false;
    const analysis::LoopStructure& structure = loops(head.function);
    const uint32_t first = structure.rank(head.location);
    forget_writes(head.function,
                  std::span(structure.order()).subspan(first, structure.last_rank(head.location) - first + 1),
                  state);
    assume(anchor, state.values, state);
    return true;
  }

  bool steps_over(const ir::Call& call, SymbolicState& state) override {
    Store at_entry = state.values;
    bind_parameters(call, at_entry);
    // A recursive call must not disturb the old values of the activation that is being proved.
    const Store outer = std::exchange(at_entry_[call.callee], at_entry);
    if (!separate_.contains(call.callee)) {
      ++followed_calls_;
      return false;
    }
    require(Anchor::pre(call.callee), at_entry, state);
    for (const Expr global : written_[call.callee]) state.values.set(global, fresh(global));
    Store at_exit = state.values;
    const Expr result = program().functions[call.callee].result;
    if (result) at_exit.set(result, fresh(result));
    assume(Anchor::post(call.callee), at_exit, state);
    if (call.result) state.values.set(call.result, at_exit.get(result));
    at_entry_[call.callee] = outer;
    return true;
  }

  Application apply(Anchor anchor, Store values) const {
    const FunctionId id = anchor.site.function;
    const auto remember = [&](const std::vector<Expr>& variables) {
      for (const Expr variable : variables)
        values.set(ir::old_value(id, variable), at_entry_[id].get(variable));
    };
    if (remembered_ == nullptr) {
      remember(globals_);
      remember(program().functions[id].parameters);
    } else if (const auto found = remembered_->find(anchor); found != remembered_->end()) {
      remember(found->second);
    }
    return {anchor, std::move(values)};
  }

  void assume(Anchor anchor, const Store& values, SymbolicState& state) {
    const Expr marker = ir::make_symbol("assumed", ir::Type::boolean());
    premises_.emplace(marker, Premise{apply(anchor, values), marker});
    state.condition = conditions().assume(state.condition, marker);
  }

  Obligation& require(Anchor anchor, const Store& values, const SymbolicState& state) {
    report_errors();
    Obligation& made = add(state.condition->formula);
    made.goal = apply(anchor, values);
    return made;
  }

  Obligation& add(Expr reached) {
    if (!calls().empty()) ++obligations_in_calls_;
    Obligation& made = obligations_.emplace_back(Obligation{function_, reached});
    std::vector<Expr> variables = ir::variables_of(reached);
    std::ranges::sort(variables);
    for (const Expr variable : variables) {
      if (const auto found = premises_.find(variable); found != premises_.end())
        made.premises.push_back(found->second);
    }
    return made;
  }

  void report_errors() {
    for (; reported_errors_ < errors().size(); ++reported_errors_) {
      Obligation& made = add(errors()[reported_errors_]->formula);
      for (const ir::Edge& edge : program().at(last_site_).edges) {
        if (const auto& violation = program().at({last_site_.function, edge.target}).violation)
          made.position = violation->position;
      }
    }
  }

  const std::set<FunctionId>& separate_;
  const Remembered* remembered_;
  analysis::CallGraph call_graph_;
  std::vector<std::vector<Expr>> written_;  ///< The globals that a call of each function can write.
  std::set<FunctionId> cut_at_loops_;
  std::vector<Expr> globals_;
  std::vector<Store> at_entry_;  ///< Of each function's latest activation.
  std::map<Expr, Premise> premises_;
  std::vector<Obligation> obligations_;
  FunctionId function_ = 0;
  ir::Site last_site_;
  size_t reported_errors_ = 0;
  size_t followed_calls_ = 0;
  size_t obligations_in_calls_ = 0;
};

}  // namespace

std::variant<std::vector<Obligation>, std::string> obligations_of(const ir::Program& program,
                                                                  const std::set<FunctionId>& separate) {
  return Generator(program, separate, nullptr).generate();
}

std::variant<std::vector<Obligation>, std::string> obligations_of(const ir::Program& program,
                                                                  const std::set<FunctionId>& separate,
                                                                  const std::map<Anchor, Expr>& formulas) {
  Remembered remembered;
  for (const auto& [anchor, formula] : formulas) {
    for (const Expr variable : ir::variables_of(formula)) {
      if (const Expr original = ir::remembered_by(variable)) remembered[anchor].push_back(original);
    }
  }
  return Generator(program, separate, &remembered).generate();
}

bool is_in_scope(const ir::Program& program, Anchor anchor, Expr variable) {
  const ir::Function& function = program.functions[anchor.site.function];
  const ir::Variable& about = variable.variable();
  if (about.role == ir::Variable::Role::Symbol) return false;
  if (about.owner == ir::no_function) return true;
  if (about.owner != anchor.site.function) return false;
  const auto is_parameter = [&](Expr local) { return std::ranges::count(function.parameters, local) != 0; };
  if (const Expr remembered = ir::remembered_by(variable)) {
    const ir::Variable& original = remembered.variable();
    if (is_parameter(remembered)) return true;
    if (original.owner == ir::no_function && original.role != ir::Variable::Role::Symbol) return true;
  }
  if (anchor.kind == Anchor::Kind::Loop) return true;
  return anchor.kind == Anchor::Kind::Pre ? is_parameter(variable) : variable == function.result;
}

}  // namespace predicant::encode

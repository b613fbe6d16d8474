#include "encode/obligations.h"

#include <algorithm>
#include <utility>

#include "analysis/variable_use.h"
#include "encode/executor.h"
#include "ir/build.h"
#include "ir/old_value.h"
#include "ir/walk.h"

namespace predicant::encode {
namespace {

using ir::Expr;
using ir::FunctionId;

constexpr size_t most_obligations = 5000;
constexpr size_t most_calls = 20000;

std::string describe(const ir::Function& function) {
  return "'" + function.name + "'" +
         (function.position.known() ? " at " + function.position.to_string() : "");
}

class Generator final : private Executor {
 public:
  Generator(const ir::Program& program, const std::set<FunctionId>& separate)
      : Executor(program), separate_(separate), call_graph_(program), at_entry_(program.functions.size()) {
    std::ranges::copy_if(program.variables, std::back_inserter(globals_),
                         [](Expr variable) { return variable.variable().owner == ir::no_function; });
  }

  std::variant<std::vector<Obligation>, std::string> generate() {
    for (const FunctionId id : call_graph_.bottom_up()) {
      const ir::Function& function = program().functions[id];
      if (call_graph_.is_recursive(id) && !separate_.contains(id))
        return "the recursive function " + describe(function) + " has no contract";
      if (jumps_into_loop(id)) return "a jump leads into the middle of a loop in " + describe(function);
    }
    for (const FunctionId id : call_graph_.bottom_up()) {
      if (id == program().start || separate_.contains(id)) prove(id);
    }
    if (is_too_large()) return "the program is too large to prove without contracts";
    return std::move(obligations_);
  }

 private:
  bool is_too_large() const { return obligations_.size() > most_obligations || followed_calls_ > most_calls; }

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
    reported_errors_ = 0;
    SymbolicState state = begin({}, {});
    at_entry_[id] = state.values;
    open_frame(id, state);
    if (id != program().start) assume(Anchor::pre(id), state.values, state);
    const std::optional<SymbolicState> at_exit = run({id, ir::Function::entry}, std::move(state), true);
    report_errors();
    if (at_exit && id != program().start) require(Anchor::post(id), at_exit->values, *at_exit);
  }

  bool stops_at(ir::Site site, SymbolicState& /*state*/) override {
    report_errors();
    last_site_ = site;
    return is_too_large();
  }

  bool enters_loop(ir::Site head, bool comes_round, SymbolicState& state) override {
    const Anchor anchor{Anchor::Kind::Loop, head};
    require(anchor, state.values, state).comes_round = comes_round;
    if (comes_round) return false;
    for (const Expr variable : analysis::written_in_loop(program(), call_graph_, loops(head.function), head))
      state.values.set(variable, fresh(variable));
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
    for (const Expr global : analysis::written_globals(program(), call_graph_, call.callee))
      state.values.set(global, fresh(global));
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
    for (const std::vector<Expr>* variables : {&globals_, &program().functions[id].parameters}) {
      for (const Expr variable : *variables)
        values.set(ir::old_value(id, variable), at_entry_[id].get(variable));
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
  analysis::CallGraph call_graph_;
  std::vector<Expr> globals_;
  std::vector<Store> at_entry_;  ///< Of each function's latest activation.
  std::map<Expr, Premise> premises_;
  std::vector<Obligation> obligations_;
  FunctionId function_ = 0;
  ir::Site last_site_;
  size_t reported_errors_ = 0;
  size_t followed_calls_ = 0;
};

}  // namespace

std::variant<std::vector<Obligation>, std::string> obligations_of(const ir::Program& program,
                                                                  const std::set<FunctionId>& separate) {
  return Generator(program, separate).generate();
}

bool is_in_scope(const ir::Program& program, Anchor anchor, Expr variable) {
  const ir::Function& function = program.functions[anchor.site.function];
  const ir::Variable& about = variable.variable();
  if (about.role == ir::Variable::Role::Symbol) return false;
  if (about.owner == ir::no_function) return true;
  if (about.owner != anchor.site.function) return false;
  if (anchor.kind == Anchor::Kind::Loop) return true;
  const auto is_parameter = [&](Expr local) { return std::ranges::count(function.parameters, local) != 0; };
  if (const Expr remembered = ir::remembered_by(variable)) {
    return is_parameter(remembered) || std::ranges::any_of(program.variables, [&](Expr known) {
             return known == remembered && known.variable().owner == ir::no_function;
           });
  }
  return anchor.kind == Anchor::Kind::Pre ? is_parameter(variable) : variable == function.result;
}

}  // namespace predicant::encode

#include "engines/slam/c2bp/procedure.h"

#include <algorithm>

#include "analysis/writes.h"
#include "engines/slam/c2bp/temporaries.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {
namespace {

using boolean::Variable;
using ir::Expr;

Expr symbol_for(Expr variable, std::unordered_map<Expr, Expr>& symbols) {
  Expr& symbol = symbols[variable];
  if (symbol.empty()) symbol = ir::make_symbol_like(variable);
  return symbol;
}

/// Makes the expression speak of the new values of the targets. Returns whether it mentions any.
bool prime(boolean::Expr& expr, const std::vector<Variable>& targets) {
  bool mentions = expr.op == boolean::Op::Value && std::ranges::count(targets, expr.variable) != 0;
  if (mentions) expr.op = boolean::Op::NewValue;
  for (boolean::Expr& operand : expr.operands) mentions = prime(operand, targets) || mentions;
  return mentions;
}

}  // namespace

Context::Context(const ir::Program& original, unsigned longest_cube)
    : writes(analysis::written_globals_by_function(original, analysis::CallGraph(original))),
      program(with_temporaries_folded(original, writes)),
      longest_cube(longest_cube),
      interfaces(original.functions.size()) {}

Expr Context::next(Expr variable) {
  return symbol_for(variable, next_symbols);
}

Expr Context::previous(Expr variable) {
  return symbol_for(variable, previous_symbols);
}

void collect_variables(const boolean::Expr& expr, std::set<Variable>& variables) {
  if (expr.op == boolean::Op::Value) variables.insert(expr.variable);
  for (const boolean::Expr& operand : expr.operands) collect_variables(operand, variables);
}

ProcedureAbstraction::ProcedureAbstraction(Context& context, ir::FunctionId id)
    : context_(context),
      id_(id),
      function_(context.program.functions[id]),
      interface_(context.interfaces[id]),
      vocabulary_(std::make_shared<Vocabulary>(context.search, &context.globals, &consulted_)) {
  for (const ir::Location& location : function_.locations) {
    for (const ir::Edge& edge : location.edges) {
      if (const auto* call = std::get_if<ir::Call>(&edge.statement)) callees_.insert(call->callee);
    }
  }
  for (unsigned i = 0; i < interface_.locals.size(); ++i) {
    const Term term{interface_.locals[i], Variable::local(i)};
    for (boolean::Expr& clause : vocabulary_->add_consistently(term, context.longest_cube)) {
      std::set<Variable> stale;
      collect_variables(clause, stale);
      std::erase_if(stale, [&](Variable variable) { return !is_stale_after_some_call(variable); });
      const bool is_mixed = !stale.empty() && stale.begin()->is_global != stale.rbegin()->is_global;
      (is_mixed ? checked_ : enforced_).push_back(std::move(clause));
    }
  }
}

bool ProcedureAbstraction::is_stale_after_some_call(Variable variable) const {
  const Expr predicate = variable.is_global ? context_.globals.own_terms()[variable.index].meaning
                                            : interface_.locals[variable.index];
  return std::ranges::any_of(context_.search.variables(predicate), [&](Expr mentioned) {
    return std::ranges::any_of(callees_, [&](ir::FunctionId callee) {
      return std::ranges::binary_search(context_.writes[callee], mentioned);
    });
  });
}

Variable ProcedureAbstraction::scratch(unsigned index) {
  scratch_count_ = std::max(scratch_count_, index + 1);
  return Variable::local(interface_.locals.size() + index);
}

std::vector<boolean::Statement> ProcedureAbstraction::prologue() {
  const std::vector<Expr>& parameters = interface_.signature.parameters;
  Vocabulary passed(context_.search, &context_.globals, &consulted_);
  for (unsigned i = 0; i < parameters.size(); ++i) passed.add({parameters[i], Variable::local(i)});
  std::vector<Variable> targets;
  std::vector<boolean::Expr> values;
  for (unsigned i = parameters.size(); i < interface_.locals.size(); ++i) {
    if (const Expr initial = on_entry(function_, interface_.locals[i])) {
      targets.push_back(Variable::local(i));
      values.push_back(passed.decide(initial, context_.longest_cube).chosen());
    }
  }
  std::vector<boolean::Statement> statements;
  if (!targets.empty()) statements.push_back(boolean::assign(targets, std::move(values)));
  if (!checked_.empty()) statements.push_back(boolean::assume(boolean::conjunction(checked_)));
  return statements;
}

Transition ProcedureAbstraction::step(const ir::Statement& statement) {
  Transition transition{vocabulary_, ir::boolean(true)};
  if (const auto* assume = std::get_if<ir::Assume>(&statement)) transition.guard = assume->condition;
  const std::vector<Term> affected = vocabulary_->about(ir::targets_of(statement));
  if (affected.empty()) return transition;

  ir::Rewriter weakest_precondition;
  if (const auto* assign = std::get_if<ir::Assign>(&statement)) {
    weakest_precondition.replace(assign->target, assign->value);
  } else if (const auto* havoc = std::get_if<ir::Havoc>(&statement)) {
    weakest_precondition.replace(havoc->target, context_.next(havoc->target));
  } else if (const auto* creation = std::get_if<ir::NewObject>(&statement)) {
    weakest_precondition.replace(creation->target, creation->counter);
    weakest_precondition.replace(creation->counter, creation->counter + ir::number(1));
  }
  for (const Term& term : affected) {
    // An unchanged global is still assigned: that is how a summary comes to say that it is unchanged.
    const Expr before = weakest_precondition(term.meaning);
    if (before != term.meaning || term.variable.is_global)
      transition.updates.push_back({term.meaning, {before, term.variable}});
  }
  return transition;
}

Transition ProcedureAbstraction::transition(const Origin& origin) {
  const ir::Statement& statement = context_.program.at(origin.site).edges[origin.edge].statement;
  const auto* call = std::get_if<ir::Call>(&statement);
  if (call == nullptr) return step(statement);
  return origin.role == Origin::Role::Resume ? return_from(*call).transition : entry_into(*call);
}

std::vector<boolean::Expr> ProcedureAbstraction::constraints(const Transition& transition,
                                                             const Origin& origin) const {
  const auto found = context_.forbidden.find({id_, tag_of(origin)});
  if (found == context_.forbidden.end()) return {};
  const auto value_of = [&](const ForbiddenLiteral& literal) -> std::optional<boolean::Expr> {
    if (!literal.is_after) return transition.before->find(literal.formula);
    const auto update =
        std::ranges::find(transition.updates, literal.formula, &Transition::Update::predicate);
    if (update == transition.updates.end()) return std::nullopt;
    return boolean::new_value_of(update->becomes.variable);
  };
  std::vector<boolean::Expr> clauses;
  for (const Forbidden& cube : found->second) {
    std::vector<boolean::Expr> escapes;
    for (const ForbiddenLiteral& literal : cube) {
      const std::optional<boolean::Expr> value = value_of(literal);
      escapes.push_back(!value          ? boolean::constant(true)
                        : literal.value ? boolean::negation(*value)
                                        : *value);
    }
    clauses.push_back(boolean::disjunction(std::move(escapes)));
  }
  return clauses;
}

boolean::Statement ProcedureAbstraction::perform(const Transition& transition, const Origin& origin,
                                                 std::vector<boolean::Expr> conditions) {
  const Vocabulary& before = *transition.before;
  std::vector<Variable> targets;
  std::vector<boolean::Expr> values;
  for (const Transition::Update& update : transition.updates) {
    targets.push_back(update.becomes.variable);
    if (targets.back().is_global) assigned_globals_.insert(targets.back());
    values.push_back(before.decide(update.becomes.meaning, context_.longest_cube).chosen());
  }
  Decision guard = before.decide(transition.guard, context_.longest_cube);
  conditions.push_back(guard.is_exact ? std::move(guard.implied)
                                      : boolean::negation(std::move(guard.refuted)));
  std::ranges::move(constraints(transition, origin), std::back_inserter(conditions));
  if (!targets.empty()) {
    for (boolean::Expr clause : checked_) {
      if (prime(clause, targets)) conditions.push_back(std::move(clause));
    }
  }

  boolean::Expr condition = boolean::conjunction(std::move(conditions));
  boolean::Statement statement = targets.empty() && condition.op != boolean::Op::True
                                     ? boolean::assume(std::move(condition))
                                     : boolean::assign(targets, std::move(values), std::move(condition));
  statement.tag = tag_of(origin);
  return statement;
}

std::vector<boolean::Statement> ProcedureAbstraction::statements_of(ir::LocationId source, unsigned edge) {
  const Origin origin{Origin::Role::Edge, {id_, source}, edge};
  const ir::Statement& statement = function_.locations[source].edges[edge].statement;
  if (const auto* invocation = std::get_if<ir::Call>(&statement)) return call(*invocation, origin);
  std::vector<boolean::Statement> statements;
  statements.push_back(perform(step(statement), origin));
  return statements;
}

boolean::Statement ProcedureAbstraction::ending(ir::LocationId location) const {
  const bool fails = function_.locations[location].violation != nullptr;
  boolean::Statement statement = boolean::assume(boolean::constant(false));
  if (fails) {
    statement = boolean::assertion(boolean::constant(false));
  } else if (location == ir::Function::exit) {
    statement = boolean::return_values();
    for (const unsigned index : interface_.returned)
      statement.values.push_back(boolean::value_of(Variable::local(index)));
  }
  statement.tag = tag_of({fails ? Origin::Role::Failure : Origin::Role::Glue, {id_, location}});
  return statement;
}

boolean::Procedure ProcedureAbstraction::declaration() const {
  // Globals that are consistent stay so until one is assigned.
  std::vector<boolean::Expr> clauses;
  for (const boolean::Expr& clause : context_.global_clauses) {
    std::set<Variable> mentioned;
    collect_variables(clause, mentioned);
    if (id_ == context_.program.start ||
        std::ranges::any_of(mentioned, [&](Variable global) { return assigns(global); })) {
      clauses.push_back(clause);
    }
  }
  clauses.insert(clauses.end(), enforced_.begin(), enforced_.end());
  return {.name = function_.name,
          .locals = std::vector<std::string>(interface_.locals.size() + scratch_count_),
          .parameters = static_cast<unsigned>(interface_.signature.parameters.size()),
          .results = static_cast<unsigned>(interface_.returned.size()),
          .enforce = boolean::conjunction(std::move(clauses)),
          .position = function_.position};
}

}  // namespace predicant::engines::slam::c2bp

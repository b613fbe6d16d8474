// Calls. On the way back, what the callee can write is renamed wherever it means the value from before the
// call, and the result is a symbol until it is assigned. So `x = f(x)` needs no case of its own.
#include <algorithm>
#include <utility>

#include "engines/slam/c2bp/procedure.h"
#include "ir/build.h"
#include "ir/old_value.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {

using boolean::Variable;
using ir::Expr;

Transition ProcedureAbstraction::entry_into(const ir::Call& call) {
  Transition transition{vocabulary_, ir::boolean(true)};
  const std::vector<Expr>& formals = context_.program.functions[call.callee].parameters;
  ir::Rewriter bind;
  for (size_t i = 0; i < formals.size(); ++i) bind.replace(formals[i], call.arguments.at(i));
  const std::vector<Expr>& parameters = context_.interfaces[call.callee].signature.parameters;
  for (unsigned i = 0; i < parameters.size(); ++i)
    transition.updates.push_back({parameters[i], {bind(parameters[i]), Variable::local(i)}});
  return transition;
}

ProcedureAbstraction::Return ProcedureAbstraction::return_from(const ir::Call& call) {
  const ir::Function& callee = context_.program.functions[call.callee];
  const auto is_written = [&](Expr variable) {
    return std::ranges::binary_search(context_.writes[call.callee], variable);
  };
  const auto is_stale = [&](const Term& term) {
    return std::ranges::any_of(context_.search.variables(term.meaning), is_written);
  };
  const std::vector<Expr>& results = context_.interfaces[call.callee].signature.results;
  std::vector<Term> affected = vocabulary_->about(ir::targets_of(call));
  for (const Term& term : vocabulary_->own_terms()) {
    if (is_stale(term) && std::ranges::count(affected, term.variable, &Term::variable) == 0)
      affected.push_back(term);
  }
  Return back{.transition = {vocabulary_, ir::boolean(true)}};
  if (affected.empty() && results.empty()) return back;

  std::vector<Expr> remembered;
  ir::Rewriter before_call([&](Expr node, std::span<const Expr> /*operands*/) {
    if (!node.is(ir::Op::Variable) || !is_written(node)) return Expr();
    remembered.push_back(node);
    return context_.previous(node);
  });
  ir::Rewriter for_caller([&](Expr node, std::span<const Expr> /*operands*/) {
    if (node == callee.result) return context_.next(node);
    const Expr original = ir::remembered_by(node);
    if (original.empty()) return Expr();
    const auto formal = std::ranges::find(callee.parameters, original);
    return before_call(
        formal == callee.parameters.end() ? original : call.arguments.at(formal - callee.parameters.begin()));
  });

  const auto known = std::make_shared<Vocabulary>(context_.search, &context_.globals, &consulted_);
  for (const Term& term : vocabulary_->own_terms())
    known->add({is_stale(term) ? before_call(term.meaning) : term.meaning, term.variable});
  std::vector<Term> received;
  for (const Expr result : results) {
    const bool is_used = call.result || std::ranges::any_of(context_.search.variables(result), is_written);
    back.results.push_back(is_used ? std::optional(scratch(received.size())) : std::nullopt);
    if (is_used) received.push_back({for_caller(result), scratch(received.size())});
  }
  for (const Term& term : vocabulary_->about(remembered)) {
    if (!term.variable.is_global) continue;
    back.saved.push_back({term.meaning, scratch(received.size() + back.saved.size())});
    known->add({before_call(term.meaning), back.saved.back().variable});
  }
  for (const Term& term : received)
    std::ranges::move(known->add_consistently(term, context_.longest_cube), std::back_inserter(back.clauses));

  back.transition.before = known;
  back.transition.received = std::move(received);
  for (const Term& term : affected) {
    const Expr after =
        call.result ? ir::substitute(term.meaning, call.result, context_.next(callee.result)) : term.meaning;
    back.transition.updates.push_back({term.meaning, {after, term.variable}});
  }
  return back;
}

std::vector<boolean::Statement> ProcedureAbstraction::call(const ir::Call& call, Origin origin) {
  const uint64_t glue = tag_of({Origin::Role::Glue, origin.site, origin.edge});
  Return back = return_from(call);
  std::vector<Variable> targets;
  std::vector<boolean::Expr> values;
  for (const Term& term : back.saved) {
    targets.push_back(term.variable);
    values.push_back(context_.globals.find(term.meaning).value_or(boolean::any()));
  }

  // Arguments can be constrained only in an assignment.
  Transition entry = entry_into(call);
  const bool is_constrained = context_.forbidden.contains({id_, tag_of(origin)});
  std::vector<boolean::Expr> arguments;
  for (Transition::Update& update : entry.updates) {
    arguments.push_back(vocabulary_->decide(update.becomes.meaning, context_.longest_cube).chosen());
    if (!is_constrained) continue;
    update.becomes.variable = scratch(back.results.size() + targets.size());
    targets.push_back(update.becomes.variable);
    values.push_back(std::exchange(arguments.back(), boolean::value_of(targets.back())));
  }

  std::vector<boolean::Statement> statements;
  if (!targets.empty()) {
    statements.push_back(
        boolean::assign(targets, std::move(values), boolean::conjunction(constraints(entry, origin))));
    statements.back().tag = glue;
  }
  statements.push_back(boolean::call(call.callee, std::move(arguments), std::move(back.results)));
  statements.back().tag = tag_of(origin);
  origin.role = Origin::Role::Resume;
  if (back.transition.before != vocabulary_)
    statements.push_back(perform(back.transition, origin, std::move(back.clauses)));
  return statements;
}

}  // namespace predicant::engines::slam::c2bp

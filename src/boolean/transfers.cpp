#include "boolean/transfers.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace predicant::boolean {
namespace {

using bdd::Bdd;

Outcomes exactly(const Bdd& formula) {
  return {formula, !formula};
}

Outcomes opposite(const Outcomes& operand) {
  return {operand.can_fail, operand.can_hold};
}

/// Exact, because no two operands share a choice.
Outcomes combine(Op op, const Outcomes& left, const Outcomes& right) {
  switch (op) {
    case Op::And: return {left.can_hold & right.can_hold, left.can_fail | right.can_fail};
    case Op::Or: return {left.can_hold | right.can_hold, left.can_fail & right.can_fail};
    case Op::Implies: return combine(Op::Or, opposite(left), right);
    case Op::Choose: return {left.can_hold | right.can_fail, left.can_fail};
    case Op::Xor: return opposite(combine(Op::Equal, left, right));
    default:
      return {(left.can_hold & right.can_hold) | (left.can_fail & right.can_fail),
              (left.can_hold & right.can_fail) | (left.can_fail & right.can_hold)};
  }
}

}  // namespace

std::vector<Variable> targets_of(const Statement& statement) {
  std::vector<Variable> targets;
  for (const auto& target : statement.targets) {
    if (target) targets.push_back(*target);
  }
  return targets;
}

Transfers::Transfers(const Program& source)
    : program(source),
      flow(source),
      layout(source),
      footprints(footprints_of(source)),
      transfers_(flow.nodes.size()) {
  for (unsigned procedure = 0; procedure < program.procedures.size(); ++procedure)
    scopes_.push_back(scope_of(procedure));
}

Transfers::Scope Transfers::scope_of(unsigned procedure) const {
  const Procedure& source = program.procedures[procedure];
  Scope scope{.enforced = outcomes(source.enforce).can_hold, .identity = Bdd::constant(true)};
  Renaming twins;
  const auto remember = [&](Variable variable, unsigned in_context) {
    scope.entry_copies.push_back(layout.entry(variable));
    scope.context_to_entry.emplace_back(in_context, layout.entry(variable));
    scope.edge_to_summary.emplace_back(layout.entry(variable), in_context);
    twins.emplace_back(layout.entry(variable), layout.current(variable));
  };
  for (const unsigned index : footprints[procedure].changed) {
    const Variable global = Variable::global(index);
    remember(global, layout.current(global));
    scope.edge_to_summary.emplace_back(layout.current(global), layout.next(global));
  }
  for (unsigned index = 0; index < source.locals.size(); ++index) {
    if (index < source.parameters) remember(Variable::local(index), layout.argument(index));
    scope.local_copies.push_back(layout.current(Variable::local(index)));
  }
  std::ranges::sort(twins, std::greater());
  for (const auto& [entry, current] : twins)
    scope.identity &= !(Bdd::variable(entry) ^ Bdd::variable(current));
  return scope;
}

Outcomes Transfers::outcomes(const Expr& expr, const std::vector<Variable>& changed) const {
  switch (expr.op) {
    case Op::False:
    case Op::True: return exactly(Bdd::constant(expr.op == Op::True));
    case Op::Any: return {Bdd::constant(true), Bdd::constant(true)};
    case Op::Value:
    case Op::NewValue: {
      const bool is_next =
          expr.op == Op::NewValue && std::ranges::find(changed, expr.variable) != changed.end();
      return exactly(Bdd::variable(is_next ? layout.next(expr.variable) : layout.current(expr.variable)));
    }
    case Op::Not: return opposite(outcomes(expr.operands.front(), changed));
    default: {
      Outcomes result = outcomes(expr.operands.front(), changed);
      for (size_t index = 1; index < expr.operands.size(); ++index)
        result = combine(expr.op, result, outcomes(expr.operands[index], changed));
      return result;
    }
  }
}

Bdd Transfers::takes(unsigned bdd_variable, const Expr& value) const {
  const Outcomes possible = outcomes(value);
  return Bdd::ite(Bdd::variable(bdd_variable), possible.can_hold, possible.can_fail);
}

Transfers::Transfer Transfers::assignment(const Statement& statement) const {
  std::set<Variable> read;
  for_each_part(statement, [&](const Expr& part) {
    if (part.op == Op::Value) read.insert(part.variable);
  });
  Transfer result;
  std::vector<Bdd> conjuncts;
  std::vector<Variable> copied;
  std::vector<unsigned> old_values;
  for (size_t index = 0; index < statement.targets.size(); ++index) {
    const auto& target = statement.targets[index];
    if (!target) continue;
    const unsigned current = layout.current(*target);
    const bool is_read = read.contains(*target);
    conjuncts.push_back(takes(is_read ? layout.next(*target) : current, statement.values[index]));
    (is_read ? old_values : result.overwritten).push_back(current);
    if (!is_read) continue;
    copied.push_back(*target);
    result.renaming.emplace_back(layout.next(*target), current);
  }
  conjuncts.push_back(outcomes(statement.condition, copied).can_hold);
  result.relation = Relation(conjuncts, std::move(old_values));
  return result;
}

Transfers::Transfer Transfers::invocation(const Statement& statement) const {
  Transfer result;
  std::vector<Bdd> bindings;
  for (unsigned index = 0; index < statement.values.size(); ++index) {
    bindings.push_back(takes(layout.argument(index), statement.values[index]));
    result.arguments.push_back(layout.argument(index));
  }
  result.relation = Relation(bindings, {});
  result.consumed = result.arguments;
  for (unsigned index = 0; index < program.procedures[statement.callee].results; ++index) {
    const auto target = index < statement.targets.size() ? statement.targets[index] : std::nullopt;
    result.consumed.push_back(target ? layout.current(*target) : layout.result(index));
    if (target) result.renaming.emplace_back(layout.result(index), layout.current(*target));
  }
  for (const unsigned index : footprints[statement.callee].changed) {
    const Variable global = Variable::global(index);
    const bool takes_result =
        std::ranges::find(statement.targets, std::optional(global)) != statement.targets.end();
    result.consumed.push_back(takes_result ? layout.next(global) : layout.current(global));
    if (!takes_result) result.renaming.emplace_back(layout.next(global), layout.current(global));
  }
  return result;
}

Transfers::Transfer Transfers::returning(const Statement& statement) const {
  std::vector<Bdd> conjuncts;
  conjuncts.reserve(statement.values.size());
  for (unsigned index = 0; index < statement.values.size(); ++index)
    conjuncts.push_back(takes(layout.result(index), statement.values[index]));
  return {.relation = Relation(conjuncts, {})};
}

const Transfers::Transfer& Transfers::transfer(unsigned node) {
  std::optional<Transfer>& known = transfers_[node];
  if (known) return *known;
  const Statement& statement = *flow.nodes[node].statement;
  switch (statement.kind) {
    case Kind::Assign: return known.emplace(assignment(statement));
    case Kind::Call: return known.emplace(invocation(statement));
    case Kind::Return: return known.emplace(returning(statement));
    default: return known.emplace(Transfer{.condition = outcomes(statement.condition)});
  }
}

Bdd Transfers::image(const Flow::Edge& edge, const Bdd& edges) {
  ++images_;
  const Flow::Node& node = flow.nodes[edge.from];
  const Kind kind = node.statement->kind;
  if (kind == Kind::Skip || kind == Kind::Goto) return edges;
  const Transfer& step = transfer(edge.from);
  if (kind == Kind::Return) return step.relation.image(edges);
  if (kind != Kind::Assign) return edges & step.condition.can_be(edge.taken);
  const Bdd related = step.relation.image(step.overwritten.empty() ? edges : edges.exists(step.overwritten));
  return renamed(related, step.renaming) & scopes_[node.procedure].enforced;
}

Bdd Transfers::image(const Flow::Edge& edge, const Bdd& edges, const Bdd& summary) {
  if (edges.is_false() || summary.is_false()) return {};
  ++images_;
  const Transfer& step = transfer(edge.from);
  const Bdd bound = step.relation.image(edges);
  if (!edge.taken) return bound.and_exists(summary, step.arguments);
  return renamed(bound.and_exists(summary, step.consumed), step.renaming) &
         scopes_[flow.nodes[edge.from].procedure].enforced;
}

Bdd Transfers::contexts(unsigned call, const Bdd& edges, bool keeps_all_globals) {
  const Flow::Node& node = flow.nodes[call];
  const Scope& caller = scopes_[node.procedure];
  std::vector<unsigned> hidden;
  if (!keeps_all_globals) {
    std::ranges::set_difference(footprints[node.procedure].used, footprints[node.statement->callee].used,
                                std::back_inserter(hidden));
    for (unsigned& global : hidden) global = layout.current(Variable::global(global));
  }
  hidden.insert(hidden.end(), caller.entry_copies.begin(), caller.entry_copies.end());
  hidden.insert(hidden.end(), caller.local_copies.begin(), caller.local_copies.end());
  return transfer(call).relation.image(edges).exists(hidden);
}

Bdd Transfers::starting_in(unsigned procedure, const Bdd& contexts) const {
  return renamed(contexts, scopes_[procedure].context_to_entry);
}

Bdd Transfers::first_edges(unsigned procedure, const Bdd& contexts) const {
  return starting_in(procedure, contexts) & scopes_[procedure].identity & scopes_[procedure].enforced;
}

Bdd Transfers::summary(unsigned end, const Bdd& edges) const {
  const unsigned procedure = flow.nodes[end].procedure;
  const Scope& scope = scopes_[procedure];
  std::vector<unsigned> hidden = scope.local_copies;
  if (!flow.returns(end)) {
    for (const unsigned global : footprints[procedure].changed)
      hidden.push_back(layout.current(Variable::global(global)));
  }
  return renamed(edges.exists(hidden), scope.edge_to_summary);
}

}  // namespace predicant::boolean

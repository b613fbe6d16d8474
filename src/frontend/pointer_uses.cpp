#include "frontend/pointer_uses.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::frontend {

using ir::Expr;
using ir::Op;

std::vector<Expr> pointer_terms(Expr value) {
  std::vector<Expr> terms;
  std::set<Expr> seen;
  for (std::vector pending{value}; !pending.empty();) {
    const Expr node = pending.back();
    pending.pop_back();
    if (node.sort() != ir::Sort::Int || !seen.insert(node).second) continue;
    if (node.is(Op::Sum) || node.is(Op::Ite) || node.is(Op::Old)) {
      pending.insert(pending.end(), node.operands().begin(), node.operands().end());
    } else if (node.is(Op::Address) || node.is(Op::IntToPointer) ||
               ((node.is(Op::Variable) || node.is(Op::Load)) && node.type().is_pointer())) {
      terms.push_back(node);
    }
  }
  return terms;
}

Expr PointerUses::root(Expr pointer) const {
  if (pointer.is(Op::Load) || pointer.is(Op::IntToPointer)) pointer = memory_;
  for (auto link = parents_.find(pointer); link != parents_.end(); link = parents_.find(pointer)) {
    if (const auto next = parents_.find(link->second); next != parents_.end()) link->second = next->second;
    pointer = link->second;
  }
  return pointer;
}

bool PointerUses::is_among(const std::vector<Expr>& pointers, Expr pointer) const {
  return std::ranges::any_of(pointers, [&](Expr other) { return root(other) == root(pointer); });
}

void PointerUses::join(Expr target, Expr value) {
  for (const Expr term : pointer_terms(value))
    if (const Expr from = root(term); from != root(target)) parents_[from] = root(target);
}

void PointerUses::add_contract(const std::vector<Clause>& contract) {
  std::set<Expr> claims;
  for (const Clause& clause : contract) {
    if (clause.kind == Clause::Kind::Requires)
      for (const Expr conjunct : ir::conjuncts_of(clause.formula)) claims.insert(conjunct);
  }
  const auto is_valid = [&](const ir::Span& span) {
    return claims.contains(ir::valid(span.start, span.bytes(), true)) ||
           claims.contains(ir::valid(span.start, span.bytes(), false));
  };
  for (const Clause& clause : contract) {
    for (const auto& [formula, first, second] : clause.separations)
      if (claims.contains(formula) && is_valid(first) && is_valid(second)) ignore(formula);
  }
}

void PointerUses::add_formula(Expr formula) {
  const auto visit = [&](Expr node) {
    seen_.insert(node);
    if (node.is(Op::PointerToInt)) {
      converts_ = true;
      join(memory_, node[0]);
      compared_.push_back(memory_);
      tested_.push_back(memory_);
    }
    if (!node.is(Op::Sum) && !ir::is_comparison(node)) return;
    const std::vector<Expr> terms = pointer_terms(node.is(Op::Sum) ? node : node[0]);
    if (terms.size() >= (node.is(Op::Sum) ? 2 : 1)) tested_.push_back(terms[0]);
    if (terms.size() < 2) return;
    for (const Expr term : terms) join(terms[0], term);
    compared_.push_back(terms[0]);
  };
  ir::post_order(formula, [&](Expr node) { return seen_.contains(node); }, visit);
}

void PointerUses::note_polarity(Expr formula) {
  const auto is_valid = [](Expr node) { return node.is(Op::Valid); };
  std::set<std::pair<Expr, bool>> seen;
  for (std::vector pending{std::pair(formula, true)}; !pending.empty();) {
    const auto [node, holds] = pending.back();
    pending.pop_back();
    if (!seen.emplace(node, holds).second || (is_valid(node) && holds)) continue;
    if (node.is(Op::Not) || node.is(Op::And) || node.is(Op::Or) || node.is(Op::ForAll) || node.is(Op::Old)) {
      for (const Expr operand : node.operands()) pending.emplace_back(operand, holds != node.is(Op::Not));
    } else {
      asks_for_invalidity_ |= std::ranges::any_of(ir::nodes_of(node), is_valid);
    }
  }
}

void PointerUses::add_statement(const ir::Program& program, const ir::Statement& statement) {
  for (const Expr operand : ir::operands_of(statement)) add_formula(operand);
  const auto add_all = [&](std::initializer_list<Expr> values) {
    for (const Expr value : values)
      if (value) add_formula(value);
  };
  std::visit(ir::Overloaded{
                 [&](const ir::Check& check) { note_polarity(check.condition); },
                 [&](const ir::Assign& assign) { join(assign.target, assign.value); },
                 [&](const ir::Call& call) {
                   const ir::Function& callee = program.functions[call.callee];
                   for (size_t i = 0; i < call.arguments.size(); ++i)
                     join(callee.parameters[i], call.arguments[i]);
                   if (!call.result.empty() && !callee.result.empty()) join(call.result, callee.result);
                 },
                 [&](const ir::IndirectCall& call) {
                   // The callee may not be translated yet, and may do anything with them.
                   for (const Expr argument : call.arguments)
                     add_formula(ir::pointer_to_int(argument, ir::Type::pointer()));
                   add_formula(ir::pointer_to_int(memory_, ir::Type::pointer()));
                   if (call.result) join(memory_, call.result);
                 },
                 [&](const ir::Write& write) {
                   add_all({write.address, write.value});
                   join(memory_, write.value);
                   if (write.type.is_pointer()) tested_.push_back(memory_);
                 },
                 [&](const ir::CopyBytes& copy) { add_all({copy.destination, copy.source, copy.size}); },
                 [&](const ir::FillBytes& fill) { add_all({fill.destination, fill.byte, fill.size}); },
                 [&](const ir::HavocBytes& havoc) { add_all({havoc.destination, havoc.size}); },
                 [&](const ir::Allocate& allocation) { add_all({allocation.size}); },
                 [&](const ir::Release& release) { add_formula(ir::nonzero(release.pointer)); },
                 [](const auto&) {},
             },
             statement);
}

void PointerUses::add_program(const ir::Program& program) {
  for (const ir::Function& function : program.functions) {
    if (function.contract.precondition) add_formula(function.contract.precondition);
    if (function.object != 0) {
      for (const Expr parameter : function.parameters) join(memory_, parameter);
      if (function.result) join(memory_, function.result);
    }
    for (const ir::Location& location : function.locations)
      for (const ir::Edge& edge : location.edges) add_statement(program, edge.statement);
  }
}

}  // namespace predicant::frontend

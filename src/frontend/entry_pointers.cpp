// Which pointers the precondition speaks of, and which of them may meet.
#include "frontend/entry_pointers.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/linear.h"
#include "ir/polarity.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::frontend {

using ir::Expr;
using ir::Op;

namespace {

/// The one pointer that the address is an offset from; empty if there is no such.
Expr base_of(Expr address) {
  const std::vector<Expr> terms = pointer_terms(address);
  return terms.size() == 1 && ir::Linear::flattened(address).coefficient(terms[0]) == 1 ? terms[0] : Expr();
}

/// Whether its value is known before any pointer has one.
bool is_plain(Expr value) {
  return !ir::is_quantified(value) && std::ranges::none_of(ir::nodes_of(value), [](Expr node) {
    return node.op() >= Op::Address || (node.is(Op::Variable) && node.type().is_pointer());
  });
}

/// The variable or object from which the pointer is reached; empty if that is not plain.
Expr root_of(Expr base) {
  while (!base.empty() && base.is(Op::Load)) base = base_of(base[0]);
  return base;
}

std::string name_of(Expr base) {
  std::string prefix;
  for (; !base.empty() && base.is(Op::Load); base = base_of(base[0])) prefix += "pointer_in_";
  return prefix + (!base.empty() && base.is(Op::Variable) ? base.variable().name : "memory");
}

}  // namespace

EntryPointers::EntryPointers(const std::vector<Clause>& contract, const PointerUses& uses,
                             ir::Program& program, const std::function<bool(Expr)>& is_free)
    : uses_(uses), program_(program) {
  for (const Clause& clause : contract) {
    if (clause.kind != Clause::Kind::Requires) continue;
    for (const Expr conjunct : ir::conjuncts_of(clause.formula)) certain_.insert(conjunct);
    separations_.insert(separations_.end(), clause.separations.begin(), clause.separations.end());
    add_claims(clause, is_free);
  }
  add_compared(contract, is_free);
  for (Pointer& pointer : pointers_) pointer.is_tight = is_tight(pointer);
  form_groups();
}

EntryPointers::Pointer& EntryPointers::pointer_for(Expr base) {
  const auto known = std::ranges::find(pointers_, base, &Pointer::base);
  if (known != pointers_.end()) return *known;
  const ir::SourceType* type = base.is(Op::Variable) ? base.variable().source_type : nullptr;
  return pointers_.emplace_back(Pointer{base, name_of(base), type != nullptr ? type->element : nullptr});
}

void EntryPointers::add_claims(const Clause& clause, const std::function<bool(Expr)>& is_free) {
  for (const Expr node : ir::nodes_of(clause.formula)) {
    if (!node.is(Op::Valid) || node[0].is_constant()) continue;
    const Expr base = base_of(node[0]);
    if (root_of(base).empty() || root_of(base).is(Op::IntToPointer) || ir::is_quantified(base)) {
      unsupported_ = clause.position;
      continue;
    }
    if (base.is(Op::Address) || !is_free(root_of(base))) continue;
    Pointer& pointer = pointer_for(base);
    if (std::ranges::count(pointer.claims, node) == 0) pointer.claims.push_back(node);
    for (const auto& [start, pointee] : clause.pointees)
      if ((pointer.pointee == nullptr || pointer.pointee->size == 0) && base_of(start) == base)
        pointer.pointee = pointee;
  }
}

/// After `requires end == a + n` or `end == \null`, a fresh object for `end` would leave no run at all.
void EntryPointers::add_compared(const std::vector<Clause>& contract,
                                 const std::function<bool(Expr)>& is_free) {
  PointerUses own;
  for (const Clause::Separation& separation : separations_) own.ignore(separation.formula);
  for (const Clause& clause : contract)
    if (clause.kind == Clause::Kind::Requires) own.add_formula(clause.formula);
  for (const Clause& clause : contract) {
    if (clause.kind != Clause::Kind::Requires) continue;
    for (const Expr variable : ir::variables_of(clause.formula)) {
      if (variable.type().is_pointer() && is_free(variable) && own.is_compared_with_pointers(variable))
        pointer_for(variable);
    }
    for (const auto& [node, is_positive] : ir::occurrences_in(clause.formula, [](Expr) { return true; })) {
      if (!is_positive || !node.is(Op::Equal)) continue;
      const Expr tested = base_of(node[0]);
      if (!tested.empty() && tested.is(Op::Variable) && is_free(tested)) pointer_for(tested);
    }
  }
}

bool EntryPointers::is_tight(const Pointer& pointer) const {
  if (pointer.claims.size() != 1 || uses_.asks_for_invalidity()) return false;
  const Expr claim = pointer.claims[0];
  const Expr offset = claim[0] - pointer.base;
  const ir::Linear parts = ir::Linear::flattened(offset);
  const ir::Integer size = pointer.pointee != nullptr ? std::max<uint64_t>(pointer.pointee->size, 1) : 1;
  return certain_.contains(claim) && is_plain(offset) && is_plain(claim[1]) &&
         (gcd(parts.content(), parts.constant) % size).is_zero();
}

bool EntryPointers::are_separated(const Pointer& a, const Pointer& b) const {
  const auto is_all_of = [](const ir::Span& span, const Pointer& pointer) {
    return !pointer.claims.empty() && std::ranges::all_of(pointer.claims, [&](Expr claim) {
      return claim[0] == span.start && claim[1] == span.bytes();
    });
  };
  return std::ranges::any_of(separations_, [&](const Clause::Separation& each) {
    return certain_.contains(each.formula) && ((is_all_of(each.first, a) && is_all_of(each.second, b)) ||
                                               (is_all_of(each.first, b) && is_all_of(each.second, a)));
  });
}

/// Separated ranges may still lie side by side in one object, but only a comparison can tell.
void EntryPointers::form_groups() {
  for (size_t i = 0; i < pointers_.size(); ++i) {
    pointers_[i].group = i;
    for (size_t j = 0; j < i; ++j) {
      const Pointer& a = pointers_[i];
      const Pointer& b = pointers_[j];
      if (are_separated(a, b) && !uses_.may_be_compared(a.base, b.base)) continue;
      const size_t merged = b.group;
      for (size_t k = 0; k < i; ++k)
        if (pointers_[k].group == merged) pointers_[k].group = i;
    }
  }
}

bool EntryPointers::covers(Expr parameter) const {
  return std::ranges::count(pointers_, parameter, &Pointer::base) != 0;
}

}  // namespace predicant::frontend

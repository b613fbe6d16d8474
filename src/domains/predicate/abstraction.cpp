// Boolean abstraction is All-SMT (Lahiri, Nieuwenhuis and Oliveras, 2006): each model gives a cube, which is
// then blocked. Predicates about variables that the block neither reads nor writes would multiply the cubes,
// so their part of the region is carried over as a BDD.
#include "domains/predicate/abstraction.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::domains {

using bdd::Bdd;
using ir::Expr;
using smt::Answer;

Expr Abstractor::after(const encode::Transition& step, unsigned predicate) {
  Expr& cached = afters_[{&step, predicate}];
  if (cached.empty()) cached = step.values.evaluate(atoms_[predicate]);
  return cached;
}

const std::unordered_set<Expr>& Abstractor::variables(Expr formula) {
  const auto [found, is_new] = variables_.try_emplace(formula);
  if (is_new) {
    for (const Expr variable : ir::variables_of(formula)) found->second.insert(variable);
  }
  return found->second;
}

Abstractor::Division Abstractor::divide(const Query& query, bool may_carry) {
  Division division;
  std::set<unsigned> unchanged;
  for (const unsigned predicate : query.predicates) {
    const Expr formula = after(query.step, predicate);
    if (formula.is_constant()) {
      division.fixed.emplace_back(predicate, formula.is_true());
    } else if (may_carry && formula == atoms_[predicate] &&
               std::ranges::binary_search(*query.from.predicates, predicate)) {
      unchanged.insert(predicate);
    } else {
      division.asked.emplace_back(predicate, formula);
    }
  }
  if (unchanged.empty()) return division;

  std::vector involved{&variables(query.step.guard), &variables(query.assumption)};
  for (const auto& [predicate, formula] : division.asked) involved.push_back(&variables(formula));
  std::set<unsigned> apart = unchanged;
  for (const unsigned predicate : query.from.diagram.support()) apart.insert(predicate);
  for (size_t i = 0; i < involved.size(); ++i) {
    std::erase_if(apart, [&](unsigned predicate) {
      const std::unordered_set<Expr>& own = variables(atoms_[predicate]);
      if (std::ranges::none_of(own, [&](Expr variable) { return involved[i]->contains(variable); }))
        return false;
      involved.push_back(&own);
      division.touched.push_back(predicate);
      if (unchanged.contains(predicate)) division.asked.emplace_back(predicate, atoms_[predicate]);
      return true;
    });
  }
  for (const unsigned predicate : apart) {
    (unchanged.contains(predicate) ? division.carried : division.dropped).push_back(predicate);
  }
  std::ranges::sort(division.asked);
  std::ranges::sort(division.touched);
  return division;
}

Bdd Abstractor::boolean(const Query& query, const Bdd& seen) {
  const Division division = divide(query, true);
  const Bdd fixed = Bdd::cube(division.fixed);
  const Bdd old = seen.restrict(division.fixed);
  const bool carries = !division.carried.empty();
  const Bdd kept = carries ? query.from.diagram.exists(division.dropped) : Bdd::constant(true);
  const auto outside = [&](const Bdd& region) {
    ir::Rewriter step_back;
    for (const unsigned predicate : region.support())
      step_back.replace(atoms_[predicate], after(query.step, predicate));
    return !step_back(atoms_.formula(region));
  };

  const auto solver = solvers_[query.step.source];
  for (const auto& [predicate, formula] : division.asked) solver->observe(formula);
  for (const unsigned predicate : division.touched) solver->observe(atoms_[predicate]);
  const Expr round = ir::make_symbol("round", ir::Type::boolean());
  const std::vector assumptions{atoms_.formula(query.from.diagram), query.step.guard, query.assumption,
                                outside(old), round};
  Bdd found;
  while (!(found | old).is_true()) {
    const Answer answer = solver->check(assumptions);
    if (answer == Answer::Unknown) found = Bdd::constant(true);
    if (answer != Answer::Sat) break;
    Bdd::Cube now, before;
    for (const auto& [predicate, formula] : division.asked)
      now.emplace_back(predicate, solver->holds(formula));
    for (const unsigned predicate : division.touched)
      before.emplace_back(predicate, solver->holds(atoms_[predicate]));
    const Bdd cubes = Bdd::cube(now) & kept.restrict(before);
    found |= cubes;
    if (carries) {
      solver->add(!round || outside(cubes));
      continue;
    }
    std::vector clause{!round};
    for (size_t i = 0; i < now.size(); ++i) {
      clause.push_back(now[i].second ? !division.asked[i].second : division.asked[i].second);
    }
    solver->add(ir::any_of(std::move(clause)));
  }
  solver->add(!round);
  return fixed & found & !old;
}

Bdd Abstractor::cartesian(const Query& query) {
  const Division division = divide(query, false);
  const auto solver = solvers_[query.step.source];
  for (const auto& [predicate, formula] : division.asked) solver->observe(formula);
  std::vector assumptions{atoms_.formula(query.from.diagram), query.step.guard, query.assumption};
  Answer answer = solver->check(assumptions);
  if (answer == Answer::Unsat) return {};

  // The first model proposes a literal for each predicate, and each further one refutes some.
  Bdd::Cube candidates;
  if (answer == Answer::Sat) {
    for (const auto& [predicate, formula] : division.asked)
      candidates.emplace_back(predicate, solver->holds(formula));
  }
  assumptions.emplace_back();
  while (answer == Answer::Sat && !candidates.empty()) {
    std::vector<Expr> violations;
    for (const auto& [predicate, value] : candidates) {
      violations.push_back(value ? !after(query.step, predicate) : after(query.step, predicate));
    }
    assumptions.back() = ir::any_of(std::move(violations));
    answer = solver->check(assumptions);
    std::erase_if(candidates, [&](const auto& literal) {
      return answer == Answer::Unknown ||
             (answer == Answer::Sat && solver->holds(after(query.step, literal.first)) != literal.second);
    });
  }
  return Bdd::cube(division.fixed) & Bdd::cube(candidates);
}

}  // namespace predicant::domains

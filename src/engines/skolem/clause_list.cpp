#include "engines/skolem/clause_list.h"

#include <algorithm>

namespace predicant::engines::skolem {

using bdd::Bdd;

bool ClauseList::join(const States& states) {
  if (states.exclude_all(clauses_)) return false;
  std::vector<Cube> kept;
  Bdd result = Bdd::constant(true);
  for (const Cube& clause : clauses_) {
    if (!states.exclude(clause)) continue;
    kept.push_back(clause);
    result &= !Bdd::cube(clause);
  }
  // Each minterm here is a full-length clause that the old function implies, and the result does not yet.
  for (Bdd open = result & !function_; !open.is_false();) {
    Cube cube = some_minterm(open);
    if (std::optional<Cube> needed = states.exclude(cube)) {
      cube = shrink(std::move(cube), *std::move(needed), states);
      kept.push_back(cube);
      result &= !Bdd::cube(cube);
    }
    open &= !Bdd::cube(cube);
  }
  if (result == function_) return false;
  clauses_ = std::move(kept);
  function_ = result;
  return true;
}

ClauseList::Cube ClauseList::some_minterm(Bdd function) const {
  Cube minterm;
  for (unsigned predicate = 0; predicate < predicates_; ++predicate) {
    const bool is_tested = !function.is_constant() && function.top_variable() == predicate;
    const bool value = is_tested && function.low().is_false();
    minterm.emplace_back(predicate, value);
    if (is_tested) function = value ? function.high() : function.low();
  }
  return minterm;
}

/// Drops literals, the last first, while both the old function and the states rule the cube out. One that is
/// not `needed` for the states takes no query.
ClauseList::Cube ClauseList::shrink(Cube cube, Cube needed, const States& states) const {
  for (const auto& literal : Cube(cube.rbegin(), cube.rend())) {
    Cube shorter = cube;
    std::erase(shorter, literal);
    if (!function_.restrict(shorter).is_false()) continue;
    if (std::ranges::count(needed, literal) != 0) {
      std::optional<Cube> part = states.exclude(shorter);
      if (!part) continue;
      needed = *std::move(part);
    }
    cube = std::move(shorter);
  }
  return cube;
}

}  // namespace predicant::engines::skolem

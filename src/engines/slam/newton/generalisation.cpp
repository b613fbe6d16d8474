#include "engines/slam/newton/generalisation.h"

#include <algorithm>
#include <map>

#include "engines/slam/newton/formulas.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::engines::slam {
namespace {

using ir::Expr;

constexpr size_t most_balances = 4, most_counters = 12;

/// The values of `a + sign * b` from the first step of either on. None if they are many, or drift.
std::set<Expr> balances_of(Expr a, Expr b, int sign, const std::vector<Event>& events) {
  std::map<Expr, Expr> values{{a, a}, {b, b}};
  std::map<Expr, size_t> steps;
  std::set<Expr> balances;
  size_t returns = 0;
  const auto balance = [&] { return values[a] + ir::number(sign) * values[b]; };
  for (const Event& event : events) {
    if (event.target != a && event.target != b) continue;
    const bool is_step = event.kind == Event::Kind::Assign && steps_on(event.written, event.target);
    if (is_step) balances.insert(balance());
    values[event.target] = event.value;
    if (!is_step) continue;
    ++steps[event.target];
    if (!balances.insert(balance()).second) ++returns;
    if (balances.size() > most_balances) return {};
  }
  if (steps[a] < 2 || steps[b] < 2 || returns < 2) return {};
  return balances;
}

}  // namespace

std::vector<ScopedPredicate> generalise(const Explanation& explanation, const SymbolicPath& path) {
  std::vector<ScopedPredicate> made;
  const auto offer = [&](Expr formula) {
    if (const std::optional<ScopedPredicate> placed = scoped(ir::atom_of(formula))) made.push_back(*placed);
  };
  for (const auto& [scope, predicate] : explanation.conditions) {
    const std::vector<Expr> variables = ir::variables_of(predicate);
    if (!predicate.is(ir::Op::Equal) || variables.size() < 2) continue;
    if (std::ranges::none_of(variables, [&](Expr one) { return explanation.counters.contains(one); }))
      continue;
    offer(ir::less(predicate[0], ir::number(predicate.value())));
    offer(ir::less_equal(predicate[0], ir::number(predicate.value())));
  }
  std::set<Expr> others;
  for (const Event& event : path.events) {
    if (event.kind == Event::Kind::Assign && event.target.sort() == ir::Sort::Int &&
        others.size() < most_counters && steps_on(event.written, event.target))
      others.insert(event.target);
  }
  for (const Expr counter : explanation.counters) {
    for (const Expr other : others) {
      if (other == counter) continue;
      for (const int sign : {-1, 1}) {
        for (const Expr balance : balances_of(counter, other, sign, path.events)) {
          if (balance.is_constant()) offer(ir::equal(counter + ir::number(sign) * other, balance));
        }
      }
    }
  }
  return made;
}

}  // namespace predicant::engines::slam

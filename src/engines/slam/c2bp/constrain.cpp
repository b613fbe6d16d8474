#include "engines/slam/c2bp/constrain.h"

#include <algorithm>
#include <climits>

#include "ir/build.h"
#include "smt/cores.h"

namespace predicant::engines::slam::c2bp {

std::optional<Forbidden> refute(const Transition& transition, const boolean::Valuation& before,
                                const boolean::Valuation& after, CubeSearch& search) {
  Forbidden literals;
  std::vector<ir::Expr> formulas;
  const auto note = [&](ForbiddenLiteral literal, ir::Expr meaning) {
    literals.push_back(literal);
    formulas.push_back(literal.value ? meaning : !meaning);
  };
  const ir::Expr guard = is_plain(transition.guard) ? transition.guard : ir::boolean(true);
  std::vector<ir::Expr> variables = search.variables(guard);
  for (const auto& [predicate, becomes] : transition.updates) {
    if (becomes.meaning.is_constant() || !is_plain(becomes.meaning)) continue;
    note({predicate, true, after[becomes.variable]}, becomes.meaning);
    std::ranges::copy(search.variables(becomes.meaning), std::back_inserter(variables));
  }
  for (const Term& term : transition.received)
    std::ranges::copy(search.variables(term.meaning), std::back_inserter(variables));
  if (variables.empty()) return std::nullopt;
  for (const Term& term : transition.before->cone(variables, UINT_MAX))
    note({term.meaning, false, before[term.variable]}, term.meaning);

  std::vector<ir::Expr> all = formulas;
  all.push_back(guard);
  const auto core = smt::minimal_core(*search.solver_for(all), {guard}, formulas);
  if (!core) return std::nullopt;
  Forbidden needed;
  for (const size_t index : *core) needed.push_back(literals[index]);
  return needed;
}

}  // namespace predicant::engines::slam::c2bp

#include "engines/slam/c2bp/vocabulary.h"

#include <algorithm>
#include <set>
#include <utility>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {
namespace {

using ir::Expr;
using ir::Op;

/// Taking a formula apart recurses, and repeats what is shared.
constexpr size_t largest_to_take_apart = 256;

bool has_small_skeleton(Expr formula) {
  std::vector pending{formula};
  for (size_t seen = 0; !pending.empty(); ++seen) {
    if (seen > largest_to_take_apart) return false;
    const Expr next = pending.back();
    pending.pop_back();
    if (next.is(Op::And) || next.is(Op::Or) || next.is(Op::Not) || next.is(Op::Ite))
      pending.insert(pending.end(), next.operands().begin(), next.operands().end());
  }
  return true;
}

Decision exactly(boolean::Expr value) {
  return {value, boolean::negation(value), true};
}

Decision opposite(Decision decision) {
  return {std::move(decision.refuted), std::move(decision.implied), decision.is_exact};
}

Decision all_hold(std::vector<Decision> parts) {
  std::vector<boolean::Expr> implied, refuted;
  for (Decision& part : parts) {
    implied.push_back(std::move(part.implied));
    refuted.push_back(std::move(part.refuted));
  }
  return {boolean::conjunction(std::move(implied)), boolean::disjunction(std::move(refuted)),
          std::ranges::all_of(parts, &Decision::is_exact)};
}

boolean::Expr any_cube(const std::vector<Cube>& cubes, const std::vector<Term>& terms) {
  std::vector<boolean::Expr> ways;
  for (const Cube cube : cubes) {
    std::vector<boolean::Expr> literals;
    for (size_t i = 0; i < terms.size(); ++i) {
      if ((cube.positive >> i & 1) != 0) literals.push_back(boolean::value_of(terms[i].variable));
      if ((cube.negative >> i & 1) != 0)
        literals.push_back(boolean::negation(boolean::value_of(terms[i].variable)));
    }
    ways.push_back(boolean::conjunction(std::move(literals)));
  }
  return boolean::disjunction(std::move(ways));
}

}  // namespace

boolean::Expr Decision::chosen() && {
  return is_exact ? std::move(implied) : boolean::choose(std::move(implied), std::move(refuted));
}

void Vocabulary::add(Term term) {
  if (term.meaning.is_constant() || !by_atom_.emplace(ir::atom_of(term.meaning), terms_.size()).second)
    return;
  for (const Expr variable : search_.variables(term.meaning)) by_variable_[variable].push_back(terms_.size());
  terms_.push_back(term);
}

std::vector<boolean::Expr> Vocabulary::add_consistently(Term term, unsigned longest) {
  const Decision decision = decide(term.meaning, std::max(longest, 2U) - 1);
  const boolean::Expr holds = boolean::value_of(term.variable);
  std::vector<boolean::Expr> clauses;
  const auto forbid = [&](const boolean::Expr& cubes, const boolean::Expr& literal) {
    if (cubes.op == boolean::Op::False) return;
    for (const boolean::Expr& cube : cubes.op == boolean::Op::Or ? cubes.operands : std::vector{cubes})
      clauses.push_back(boolean::negation(boolean::conjunction({cube, literal})));
  };
  forbid(decision.implied, boolean::negation(holds));
  forbid(decision.refuted, holds);
  add(term);
  return clauses;
}

std::optional<boolean::Expr> Vocabulary::find(Expr formula) const {
  const auto found = by_atom_.find(ir::atom_of(formula));
  if (found == by_atom_.end()) return outer_ != nullptr ? outer_->find(formula) : std::nullopt;
  const Term& term = terms_[found->second];
  const boolean::Expr value = boolean::value_of(term.variable);
  return term.meaning == formula ? value : boolean::negation(value);
}

void Vocabulary::collect(Expr variable, std::vector<Term>& found) const {
  if (consulted_ != nullptr && variable.variable().owner == ir::no_function) consulted_->insert(variable);
  if (outer_ != nullptr) outer_->collect(variable, found);
  const auto own = by_variable_.find(variable);
  if (own == by_variable_.end()) return;
  for (const size_t index : own->second) found.push_back(terms_[index]);
}

std::vector<Term> Vocabulary::about(const std::vector<Expr>& variables) const {
  return cone(variables, 1);
}

std::vector<Term> Vocabulary::cone(std::vector<Expr> variables, unsigned steps) const {
  std::vector<Term> terms;
  std::set<Expr> visited;
  std::set<boolean::Variable> taken;
  for (; steps > 0 && !variables.empty(); --steps) {
    std::vector<Term> found;
    for (const Expr variable : std::exchange(variables, {})) {
      if (visited.insert(variable).second) collect(variable, found);
    }
    for (const Term& term : found) {
      if (!taken.insert(term.variable).second) continue;
      terms.push_back(term);
      const std::vector<Expr>& further = search_.variables(term.meaning);
      variables.insert(variables.end(), further.begin(), further.end());
    }
  }
  return terms;
}

Decision Vocabulary::decide(Expr formula, unsigned longest) const {
  if (formula.is_constant()) return exactly(boolean::constant(formula.is_true()));
  if (formula.is(Op::Not)) return opposite(decide(formula[0], longest));
  if (std::optional<boolean::Expr> value = find(formula)) return exactly(*std::move(value));
  if ((formula.is(Op::And) || formula.is(Op::Or) || formula.is(Op::Ite)) && has_small_skeleton(formula)) {
    // Part by part, a disjunction may lose cubes. But it is exact if all parts are, and has no cap on length.
    const std::vector<Expr> atoms = ir::atoms_of(formula);
    if (atoms.size() > longest ||
        std::ranges::all_of(atoms, [&](Expr atom) { return find(atom).has_value(); }))
      return decide_by_parts(formula, longest);
  }
  return decide_by_cubes(formula, longest);
}

Decision Vocabulary::decide_by_parts(Expr formula, unsigned longest) const {
  std::vector<Decision> parts;
  for (const Expr operand : formula.operands())
    parts.push_back(decide(formula.is(Op::Or) ? !operand : operand, longest));
  if (formula.is(Op::And)) return all_hold(std::move(parts));
  if (formula.is(Op::Or)) return opposite(all_hold(std::move(parts)));
  return all_hold({opposite(all_hold({parts[0], opposite(parts[1])})),
                   opposite(all_hold({opposite(parts[0]), opposite(parts[2])}))});
}

Decision Vocabulary::decide_by_cubes(Expr formula, unsigned longest) const {
  std::vector<Term> terms = cone(search_.variables(formula), longest);
  if (terms.empty()) return {};
  if (terms.size() > most_candidates) terms.resize(most_candidates);
  std::vector<Expr> candidates;
  for (const Term& term : terms) candidates.push_back(term.meaning);
  const Implicants& implicants = search_.implicants(formula, candidates, longest);
  Decision decision{any_cube(implicants.of_true, terms), any_cube(implicants.of_false, terms)};
  decision.is_exact = decision.refuted == boolean::negation(decision.implied);
  return decision;
}

}  // namespace predicant::engines::slam::c2bp

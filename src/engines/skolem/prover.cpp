#include "engines/skolem/prover.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "analysis/call_graph.h"
#include "ir/build.h"
#include "ir/linear.h"
#include "ir/quantifier.h"
#include "smt/cores.h"
#include "smt/instances.h"

namespace predicant::engines::skolem {
namespace {

using encode::Anchor;
using ir::Expr;
using ir::Op;

constexpr size_t most_indices = 24, most_paired_indices = 10;
constexpr size_t most_polished_lemmas = 12;
constexpr std::chrono::milliseconds query_time{2000};

size_t loop_at(Anchor anchor, const std::vector<Vocabulary>& vocabularies) {
  return std::ranges::find(vocabularies, anchor.site, &Vocabulary::head) - vocabularies.begin();
}

/// Each universal formula that may be false gets a witness here, so that clauses can be instantiated at it.
std::vector<Expr> witnesses_for(Expr formula) {
  std::vector<Expr> witnesses;
  std::set<std::pair<Expr, bool>> seen;
  for (std::vector<std::pair<Expr, bool>> pending{{formula, true}}; !pending.empty();) {
    const auto [node, holds] = pending.back();
    pending.pop_back();
    if (!ir::is_quantified(node) || !seen.emplace(node, holds).second) continue;
    if (node.is(Op::ForAll)) {
      const std::array fresh{ir::make_integer_symbol("witness"), ir::make_integer_symbol("witness")};
      if (!holds) witnesses.push_back(node || !ir::open_universals(node, fresh));
      continue;
    }
    for (const Expr operand : node.operands()) {
      if (!node.is(Op::Not)) pending.emplace_back(operand, holds);
      if (!node.is(Op::And) && !node.is(Op::Or)) pending.emplace_back(operand, !holds);
    }
  }
  return witnesses;
}

std::vector<Expr> cells_in(std::span<const Expr> formulas) {
  std::vector<Expr> cells = ir::nodes_of(formulas);
  std::erase_if(cells, [](Expr node) { return !node.is(Op::Select) || ir::is_quantified(node); });
  return cells;
}

/// The index for the first Skolem constant that turns the pattern into the cell. Empty if there is none.
Expr match(Expr pattern, Expr cell) {
  const Expr constant = skolem_constants()[0];
  if (pattern[0] != cell[0]) return {};
  const ir::Integer slope = ir::Linear::flattened(pattern[1]).coefficient(constant);
  if (slope.is_zero()) return {};
  return exact_quotient(cell[1] - (pattern[1] - ir::number(slope) * constant), slope);
}

/// The same clause, without the bounds on its indices that follow from the others.
Expr without_implied_limits(Expr clause) {
  const auto is_limit = [](Expr literal) { return constants_in(literal) != 0 && !reads_cells(literal); };
  std::vector<Expr> cube = ir::conjuncts_of(!clause);
  std::vector<Expr> limits;
  std::ranges::copy_if(cube, std::back_inserter(limits), is_limit);
  if (limits.size() <= 2) return clause;
  const auto solver = smt::make_solver(smt::Encoding::Integers);
  for (const Expr limit : std::vector(limits)) {
    std::erase(limits, limit);
    if (solver->check(std::array{ir::all_of(limits), !limit}) == smt::Answer::Unsat) {
      std::erase(cube, limit);
    } else {
      limits.push_back(limit);
    }
  }
  return !ir::all_of(cube);
}

}  // namespace

std::variant<Problem, std::string> pose_problem(const ir::Program& program) {
  Problem problem;
  const analysis::CallGraph calls(program);
  for (const ir::FunctionId id : calls.bottom_up()) {
    const ir::Contract& contract = program.functions[id].contract;
    if (!calls.is_recursive(id) || contract.precondition.empty()) continue;
    problem.contracts.separate.insert(id);
    problem.contracts.formulas[Anchor::pre(id)] = contract.precondition;
    problem.contracts.formulas[Anchor::post(id)] = contract.postcondition;
  }
  auto obligations = encode::obligations_of(program, problem.contracts.separate);
  if (const auto* reason = std::get_if<std::string>(&obligations)) return *reason;
  problem.obligations = std::get<0>(std::move(obligations));
  const auto is_contract = [](const encode::Application& use) {
    return use.anchor.kind != Anchor::Kind::Loop;
  };
  const auto contract_at = [&](const encode::Application& use) {
    return use.values.evaluate(problem.contracts.formulas.at(use.anchor));
  };
  for (encode::Obligation& obligation : problem.obligations) {
    for (const encode::Premise& premise : obligation.premises | std::views::filter(is_contract))
      obligation.reached = obligation.reached && ir::implies(premise.marker, contract_at(premise));
    std::erase_if(obligation.premises, is_contract);
    if (!obligation.goal || !is_contract(*obligation.goal)) continue;
    obligation.reached = obligation.reached && !contract_at(*obligation.goal);
    obligation.goal.reset();
  }
  return problem;
}

Expr Visit::evaluate(Expr formula) {
  Expr& value = evaluated_[formula];
  if (value.empty()) value = values_.evaluate(formula);
  return value;
}

Expr Visit::evaluate(Expr formula, size_t first, size_t second) {
  const auto [entry, is_new] = instances_.try_emplace({first, second});
  if (is_new) {
    entry->second.replace(skolem_constants()[0], indices_[first]);
    entry->second.replace(skolem_constants()[1], indices_[second]);
  }
  return entry->second(evaluate(formula));
}

void Visit::add_index(Expr term) {
  if (std::ranges::count(indices_, term) == 0) indices_.push_back(term);
}

Query::Query(const encode::Obligation& obligation, const std::vector<Vocabulary>& vocabularies)
    : reached_(obligation.reached),
      solver_(ir::is_quantified(reached_) ||
                      std::ranges::any_of(predicates_of(vocabularies), ir::is_quantified)
                  ? smt::make_instantiating_solver()
                  : smt::make_solver(smt::Encoding::Integers)) {
  for (const encode::Premise& premise : obligation.premises)
    premises_.emplace_back(loop_at(premise.anchor, vocabularies), premise.values, premise.marker);
  if (const auto& goal = obligation.goal)
    goal_.emplace(loop_at(goal->anchor, vocabularies), goal->values, ir::boolean(true));
  std::vector<Expr> facts = witnesses_for(reached_);
  facts.push_back(reached_);
  for (const Expr fact : facts) solver_->add(fact);
  solver_->set_time_limit(query_time);
  choose_indices(std::move(facts), vocabularies);
}

/// Goes backwards: the cells that one premise speaks of at its indices are wanted of the earlier ones.
void Query::choose_indices(std::vector<Expr> known, const std::vector<Vocabulary>& vocabularies) {
  size_t constants = 0;
  if (goal_) {
    for (const Expr predicate : vocabularies[goal_->loop()].predicates) {
      known.push_back(goal_->evaluate(predicate));
      constants = std::max<size_t>(constants, std::bit_width(constants_in(predicate)));
    }
    for (size_t i = 0; i < constants; ++i) goal_->add_index(skolem_constants()[i]);
  }
  for (Visit& premise : std::views::reverse(premises_)) {
    std::vector<Expr> predicates;
    size_t room = most_indices;
    for (const Expr predicate : vocabularies[premise.loop()].predicates) {
      if (constants_in(predicate) == 3) room = most_paired_indices;
      if ((constants_in(predicate) & 1U) != 0) predicates.push_back(premise.evaluate(predicate));
    }
    if (predicates.empty()) continue;
    for (size_t i = 0; i < constants; ++i) premise.add_index(skolem_constants()[i]);
    const std::vector<Expr> patterns = cells_in(predicates);
    for (const Expr cell : cells_in(known)) {
      for (const Expr pattern : patterns) {
        const Expr index = match(pattern, cell);
        if (index && premise.indices().size() < room) premise.add_index(index);
      }
    }
    for (const Expr index : premise.indices()) {
      for (const Expr pattern : patterns) known.push_back(at_indices(pattern, index, index));
    }
  }
}

bool Query::assumes(size_t loop) const {
  return std::ranges::count(premises_, loop, &Visit::loop) != 0;
}

Expr Query::switch_for(const Lemma& lemma) {
  Expr& symbol = switches_[lemma];
  if (symbol) return symbol;
  symbol = ir::make_symbol("lemma", ir::Type::boolean());
  const unsigned constants = constants_in(lemma.clause);
  for (Visit& premise : premises_) {
    if (premise.loop() != lemma.loop) continue;
    std::vector<Expr> instances;
    if (constants == 0) instances.push_back(premise.evaluate(lemma.clause));
    for (size_t first = 0; constants != 0 && first < premise.indices().size(); ++first) {
      for (size_t second = 0; second < premise.indices().size(); ++second) {
        if (constants == 3 || first == second)
          instances.push_back(premise.evaluate(lemma.clause, first, second));
      }
    }
    solver_->add(ir::implies(symbol && premise.marker(), ir::all_of(instances)));
  }
  return symbol;
}

void Query::retire(const Lemma& lemma) {
  if (const auto entry = switches_.extract(lemma)) solver_->add(!entry.mapped());
}

Prover::Prover(const Problem& problem, std::vector<Vocabulary> vocabularies)
    : contracts_(problem.contracts), vocabularies_(std::move(vocabularies)) {
  queries_.reserve(problem.obligations.size());
  for (const encode::Obligation& obligation : problem.obligations)
    queries_.emplace_back(obligation, vocabularies_);
}

void Prover::retract(const Lemma& lemma) {
  lemmas_.erase(lemma);
  for (Query& query : queries_) query.retire(lemma);
}

std::vector<Expr> Prover::switches(Query& query, const std::set<Lemma>& lemmas) {
  std::vector<Expr> found;
  for (const Lemma& lemma : lemmas) {
    if (query.assumes(lemma.loop)) found.push_back(query.switch_for(lemma));
  }
  return found;
}

smt::Answer Prover::refute(Query& query, Expr formula) {
  std::vector<Expr> assumptions = switches(query, lemmas_);
  if (std::optional<Visit>& goal = query.goal()) assumptions.push_back(!goal->evaluate(formula));
  return query.solver().check(assumptions);
}

std::vector<Lemma> Prover::lemmas_used(Query& query) {
  const std::vector<Expr> core = query.solver().core();
  std::vector<Lemma> used;
  std::ranges::copy_if(lemmas_, std::back_inserter(used), [&](const Lemma& lemma) {
    return query.assumes(lemma.loop) && std::ranges::count(core, query.switch_for(lemma)) != 0;
  });
  return used;
}

/// Lemmas that are needed anyway cost nothing. Of the others, the long ones are the first to go.
bool Prover::add_needed(Query& query, Expr formula, std::set<Lemma>& needed, std::vector<Lemma>& pending) {
  std::vector<Expr> background = switches(query, needed);
  if (std::optional<Visit>& goal = query.goal()) background.push_back(!goal->evaluate(formula));
  if (query.solver().check(background) == smt::Answer::Unsat) return true;
  std::vector<Lemma> spare;
  std::ranges::copy_if(lemmas_, std::back_inserter(spare), [&](const Lemma& lemma) {
    return query.assumes(lemma.loop) && !needed.contains(lemma);
  });
  std::ranges::sort(spare, {},
                    [](const Lemma& lemma) { return std::pair(ir::atoms_of(lemma.clause).size(), lemma); });
  std::vector<Expr> candidates;
  candidates.reserve(spare.size());
  for (const Lemma& lemma : spare) candidates.push_back(query.switch_for(lemma));
  const auto core = smt::minimal_core(query.solver(), background, candidates);
  if (!core) return false;
  for (const size_t index : *core) {
    needed.insert(spare[index]);
    pending.push_back(spare[index]);
  }
  return true;
}

/// Whether they are inductive by themselves, and rule out all errors.
bool Prover::suffice(const std::set<Lemma>& lemmas) {
  return std::ranges::all_of(queries_, [&](Query& query) {
    std::vector<Expr> assumptions = switches(query, lemmas);
    if (std::optional<Visit>& goal = query.goal()) {
      std::vector<Expr> failures;
      for (const Lemma& lemma : lemmas) {
        if (lemma.loop == goal->loop()) failures.push_back(!goal->evaluate(lemma.clause));
      }
      assumptions.push_back(ir::any_of(failures));
    }
    return query.solver().check(assumptions) == smt::Answer::Unsat;
  });
}

/// A lemma that one step needed may follow from those that later steps did.
void Prover::drop_spare(std::set<Lemma>& needed) {
  if (needed.size() > most_polished_lemmas) return;
  for (const Lemma& lemma : std::set(needed)) {
    needed.erase(lemma);
    if (!suffice(needed)) needed.insert(lemma);
  }
}

std::optional<check::Verdict> Prover::conclude(const ir::Program& program) {
  std::set<Lemma> needed;
  std::vector<Lemma> pending;
  for (Query& query : queries_) {
    if (!query.goal() && !add_needed(query, ir::boolean(false), needed, pending)) return std::nullopt;
  }
  for (size_t next = 0; next < pending.size(); ++next) {
    const Lemma lemma = pending[next];
    for (Query& query : queries_) {
      const std::optional<Visit>& goal = query.goal();
      if (goal && goal->loop() == lemma.loop && !add_needed(query, lemma.clause, needed, pending))
        return std::nullopt;
    }
  }
  drop_spare(needed);
  check::Annotations annotations = contracts_;
  for (const Lemma& lemma : needed) {
    const Anchor anchor{Anchor::Kind::Loop, vocabularies_[lemma.loop].head};
    Expr& invariant = annotations.formulas.try_emplace(anchor, ir::boolean(true)).first->second;
    invariant = invariant && ir::for_all(skolem_constants(), without_implied_limits(lemma.clause));
  }
  return check::check_annotations(program, annotations);
}

}  // namespace predicant::engines::skolem

// The bad states are taken one cube at a time: an implicant of a model, with the block's choices projected
// away. Its unsat core against the prefix is the weakest precondition over that core. Where the core is
// arithmetic, Farkas' lemma may fold it into a single inequality, which relates the variables.
#include "engines/refinement/separator.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/linear.h"
#include "ir/walk.h"
#include "smt/cores.h"
#include "smt/farkas.h"
#include "smt/implicant.h"
#include "smt/projection.h"

namespace predicant::engines {
namespace {

using ir::Expr;
using ir::Op;
using smt::Answer;

constexpr unsigned most_pointwise_cubes = 40;
/// For a question whose answer only makes a lemma nicer.
constexpr std::chrono::milliseconds patience{150};

Expr excluding(std::vector<Expr> cube) {
  for (Expr& literal : cube) literal = !literal;
  return ir::any_of(std::move(cube));
}

/// If not, no combination of the literals can cancel one.
bool shares_a_term(const std::vector<Expr>& cube) {
  std::unordered_set<Expr> terms;
  for (const Expr literal : cube) {
    const Expr atom = atom_of(literal);
    if (!ir::is_comparison(atom)) continue;
    for (const auto& [term, factor] : ir::Linear::of(atom[0]).terms) {
      if (!terms.insert(term).second && atom[0].is(Op::Sum)) return true;
    }
  }
  return false;
}

}  // namespace

bool RefinementContext::has_counter(Expr expr) const {
  return std::ranges::any_of(ir::variables_of(expr),
                             [&](Expr variable) { return counters.contains(variable); });
}

std::optional<Expr> Separator::separate(encode::PointId point, encode::Path& prefix, Expr bad, Expr within) {
  point_ = point;
  prefix_ = &prefix;
  std::vector<Expr> lemmas;
  for (unsigned pointwise = 0; pointwise < most_pointwise_cubes;) {
    const auto solver = context_.solvers[point];
    const Answer answer = solver->check(std::vector{within, bad, ir::all_of(lemmas)});
    if (answer != Answer::Sat)
      return answer == Answer::Unsat ? std::optional(ir::all_of(lemmas)) : std::nullopt;
    ir::Valuation model = solver->model();
    smt::Implicant implicant(model);
    implicant.justify(bad);
    std::optional<Expr> lemma = by_invariants(implicant.literals());
    for (const auto side : {smt::Projection::Side::Outer, smt::Projection::Side::Inner}) {
      if (lemma) break;
      smt::Projection cube = smt::project(implicant.literals(), model, side);
      pointwise += cube.is_pointwise ? 1 : 0;
      lemma = by_prefix(std::move(cube.literals), model);
    }
    if (!lemma || std::ranges::count(lemmas, *lemma) != 0) break;
    for (const Expr atom : ir::atoms_of(*lemma)) context_.familiar.insert(atom);
    lemmas.push_back(*lemma);
  }
  return std::nullopt;
}

const std::vector<Expr>& Separator::invariants() const {
  static const std::vector<Expr> none;
  const auto found = invariants_.find(point_);
  return found != invariants_.end() ? found->second : none;
}

std::optional<Expr> Separator::by_invariants(const Cube& cube) {
  if (invariants().empty()) return std::nullopt;
  const auto solver = context_.solvers[point_];
  solver->set_time_limit(patience);
  // The solver's first core decides much, so it is offered the familiar and the simple facts first.
  std::vector<Expr> offered;
  for (const size_t most_variables : {size_t{0}, size_t{1}, SIZE_MAX}) {
    const size_t before = offered.size();
    for (const Expr fact : invariants()) {
      const bool is_wanted = context_.familiar.contains(atom_of(fact)) || fact.is(Op::Equal) ||
                             ir::variables_of(fact).size() <= most_variables;
      if (is_wanted && std::ranges::count(offered, fact) == 0) offered.push_back(fact);
    }
    if (offered.size() == before) continue;
    if (const auto core = smt::minimal_core(*solver, cube, offered)) {
      std::vector<Expr> needed;
      for (const size_t index : *core) needed.push_back(offered[index]);
      return ir::all_of(std::move(needed));
    }
  }
  return std::nullopt;
}

std::optional<Expr> Separator::by_prefix(Cube cube, ir::Valuation& model) {
  std::map<Expr, std::tuple<bool, bool, size_t, Expr>> costs;
  for (const Expr literal : cube) {
    costs[literal] = {context_.has_counter(literal), !context_.familiar.contains(atom_of(literal)),
                      ir::nodes_of(atom_of(literal)).size(), literal};
  }
  std::ranges::sort(cube, {}, [&](Expr literal) { return costs[literal]; });
  const auto counts = [&](Expr literal) { return std::get<0>(costs[literal]); };

  const Cube steady(cube.begin(), std::ranges::find_if(cube, counts));
  if (const std::optional<Cube> core = core_of(steady)) {
    const std::optional<Cube> combination =
        shares_a_term(*core) ? combination_of(*core, model) : std::nullopt;
    const auto size = [](const Cube& literals) { return ir::variables_of(ir::all_of(literals)).size(); };
    return excluding(combination && size(*combination) < size(*core) ? *combination : *core);
  }
  const std::optional<Cube> core = steady.size() < cube.size() ? core_of(cube) : std::nullopt;
  if (!core) return std::nullopt;

  // A fact about counters is worth most if the loop keeps it.
  const std::optional<Cube> combination = combination_of(*core, model);
  if (combination && stays_out(*combination)) return excluding(*combination);
  if (stays_out(*core)) return excluding(*core);
  if (const std::optional<Cube> inductive = inductive_part_of(cube)) return excluding(*inductive);
  return excluding(combination.value_or(*core));
}

std::optional<Separator::Cube> Separator::core_of(const Cube& cube) {
  Cube candidates, images;
  for (const Expr literal : cube) {
    const Expr image = prefix_->at_end(literal);
    if (image.is_false()) return prefix_->formula().is_false() ? Cube{} : Cube{literal};
    if (image.is_true()) continue;
    candidates.push_back(literal);
    images.push_back(image);
  }
  images.push_back(prefix_->formula());
  paths_.set_time_limit({});
  if (paths_.check(images) != Answer::Unsat) return std::nullopt;
  images.pop_back();
  paths_.set_time_limit(patience);
  const auto indices = smt::minimal_core(paths_, {prefix_->formula()}, images);
  if (!indices) return candidates;
  Cube core;
  for (const size_t index : *indices) core.push_back(candidates[index]);
  return core;
}

std::optional<Separator::Cube> Separator::combination_of(const Cube& core, ir::Valuation& model) {
  constexpr size_t most_literals = 6;
  Cube rest;
  std::vector<Expr> terms;
  std::vector premises{prefix_->formula()};
  std::vector<smt::LinearConstraint> images;
  for (Expr literal : core) {
    if (literal.is(Op::Not) && literal[0].is(Op::Equal) &&
        (literal[0][0].is(Op::Sum) || context_.has_counter(literal))) {
      const Expr below = ir::less(literal[0][0], ir::number(literal[0].value()));
      literal = model.holds(below) ? below : ir::less(ir::number(literal[0].value()), literal[0][0]);
    }
    if (const std::optional<smt::LinearConstraint> constraint = smt::as_constraint(literal)) {
      terms.push_back(constraint->term);
      images.push_back({prefix_->at_end(constraint->term), constraint->is_equation});
    } else {
      rest.push_back(literal);
      premises.push_back(prefix_->at_end(literal));
    }
  }
  if (terms.size() < 2 || terms.size() > most_literals) return std::nullopt;
  paths_.set_time_limit(patience);
  const auto weights = smt::farkas_weights(images, premises, paths_);
  if (!weights) return std::nullopt;
  Expr sum = ir::number(0);
  for (size_t i = 0; i < terms.size(); ++i) sum = sum + ir::number((*weights)[i]) * terms[i];
  rest.push_back(ir::less_equal(sum, ir::number(0)));
  return rest;
}

bool Separator::is_refuted(const Cube& cube) {
  paths_.set_time_limit(patience);
  return paths_.check(std::vector{prefix_->formula(), prefix_->at_end(ir::all_of(cube))}) == Answer::Unsat;
}

/// Whether the point heads an innermost loop, no iteration of which leads into the cube from outside it.
bool Separator::stays_out(const Cube& cube) {
  const std::vector<const encode::Transition*>& steps = context_.graph.leaving(point_);
  const auto loop = std::ranges::find(steps, point_, &encode::Transition::target);
  if (loop == steps.end()) return false;
  std::vector<Expr> assumptions = invariants();
  assumptions.insert(assumptions.end(),
                     {excluding(cube), (*loop)->guard, (*loop)->values.evaluate(ir::all_of(cube))});
  const auto solver = context_.solvers[point_];
  solver->set_time_limit(patience);
  return solver->check(assumptions) == Answer::Unsat;
}

std::optional<Separator::Cube> Separator::inductive_part_of(Cube cube) {
  constexpr size_t most_literals = 16;
  if (cube.size() > most_literals || !stays_out(cube)) return std::nullopt;
  for (size_t i = cube.size(); i-- > 0;) {
    Cube fewer = cube;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    if (is_refuted(fewer) && stays_out(fewer)) cube = std::move(fewer);
  }
  return cube;
}

}  // namespace predicant::engines

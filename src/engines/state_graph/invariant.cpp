#include "engines/state_graph/invariant.h"

#include "ir/walk.h"

namespace predicant::engines::state_graph {
namespace {

using bdd::Bdd;
using ir::Expr;

/// The valuations that comparisons of one term with constants allow. On the others a formula is free.
Bdd possible_valuations(const std::vector<Expr>& predicates) {
  std::map<Expr, std::vector<unsigned>> by_term;
  for (unsigned i = 0; i < predicates.size(); ++i) {
    if (const Expr atom = ir::atom_of(predicates[i]); ir::is_comparison(atom)) by_term[atom[0]].push_back(i);
  }
  Bdd possible = Bdd::constant(true);
  for (const auto& [term, comparisons] : by_term) {
    const auto valuation_at = [&, &own = comparisons](const ir::Integer& value) {
      Cube cube;
      for (const unsigned index : own) {
        const Expr atom = ir::atom_of(predicates[index]);
        const bool holds = atom.is(ir::Op::Equal) ? value == atom.value() : value <= atom.value();
        cube.emplace_back(index, holds == (atom == predicates[index]));
      }
      return Bdd::cube(cube);
    };
    Bdd cases;
    for (const unsigned index : comparisons) {
      for (const int offset : {-1, 0, 1})
        cases |= valuation_at(ir::atom_of(predicates[index]).value() + offset);
    }
    possible &= cases;
  }
  return possible;
}

size_t literal_count(const std::vector<Cube>& cubes) {
  size_t count = 0;
  for (const Cube& cube : cubes) count += cube.size();
  return count;
}

/// As clauses or as cubes, whichever is shorter.
Expr describe(const Bdd& states, const std::vector<Expr>& predicates) {
  const Bdd care = possible_valuations(predicates);
  const std::vector<Cube> inside = states.cover(care), outside = (!states).cover(care);
  const bool as_cubes = literal_count(inside) < literal_count(outside);
  std::vector<Expr> parts;
  for (const Cube& cube : as_cubes ? inside : outside) {
    std::vector<Expr> literals;
    for (const auto& [index, value] : cube) literals.push_back(literal(predicates[index], value == as_cubes));
    parts.push_back(as_cubes ? ir::all_of(literals) : ir::any_of(literals));
  }
  return as_cubes ? ir::any_of(parts) : ir::all_of(parts);
}

}  // namespace

std::map<PointId, Expr> invariants_of(Abstraction& abstraction, const Graph& graph) {
  std::map<PointId, Bdd> reached;
  for (const Graph::State& state : graph.states) reached[state.point] |= Bdd::cube(state.cube);
  reached.erase(encode::Blocks::error);
  std::map<PointId, Expr> invariants;
  for (const auto& [point, states] : reached) {
    std::vector facts{describe(states, abstraction.predicates(point))};
    abstraction.system().known.at(point).for_each([&](Expr variable, Expr value) {
      if (variable.sort() != ir::Sort::Array) facts.push_back(ir::equal(variable, value));
    });
    invariants[point] = ir::all_of(facts);
  }
  return invariants;
}

}  // namespace predicant::engines::state_graph

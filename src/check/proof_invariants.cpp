#include "check/proof_invariants.h"

#include <algorithm>
#include <map>
#include <set>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::check {
namespace {

using ir::Expr;

/// The user's scalars that the function reads at or after the site. Other known values would be clutter.
std::set<Expr> read_from(ir::Site site, encode::Blocks& blocks) {
  const analysis::LoopStructure& loops = blocks.loops(site.function);
  std::vector<Expr> operands;
  for (const ir::LocationId location : std::span(loops.order()).subspan(loops.rank(site.location))) {
    for (const ir::Edge& edge : blocks.program().at({site.function, location}).edges) {
      for (const Expr operand : ir::operands_of(edge.statement)) operands.push_back(operand);
    }
  }
  std::set<Expr> variables;
  for (const Expr node : ir::nodes_of(operands)) {
    if (node.is(ir::Op::Variable) && node.sort() == ir::Sort::Int &&
        node.variable().role == ir::Variable::Role::Source) {
      variables.insert(node);
    }
  }
  return variables;
}

/// The disjunction of the cases, with what they all share in front. Of too many cases, only that is kept.
Expr describe(const std::vector<const Proof::Case*>& cases, const std::set<Expr>& shown) {
  constexpr size_t most_alternatives = 8;
  constexpr size_t most_values = 6;
  std::vector<std::vector<Expr>> facts;
  std::map<Expr, size_t> counts;
  for (const Proof::Case* claim : cases) {
    std::vector<Expr> values;
    for (const Expr variable : shown) {
      const Expr value = claim->known.get(variable);
      if (value != variable && values.size() < most_values) values.push_back(ir::equal(variable, value));
    }
    facts.push_back(ir::conjuncts_of(ir::all_of(values) && claim->formula));
    for (const Expr fact : facts.back()) ++counts[fact];
  }
  const auto is_shared = [&](Expr fact) { return counts[fact] == cases.size(); };
  std::vector<Expr> shared;
  std::ranges::copy_if(facts.front(), std::back_inserter(shared), is_shared);
  std::set<Expr> alternatives;
  for (std::vector<Expr>& own : facts) {
    std::erase_if(own, is_shared);
    alternatives.insert(ir::all_of(own));
  }
  if (alternatives.size() <= most_alternatives)
    shared.push_back(ir::any_of({alternatives.begin(), alternatives.end()}));
  return ir::all_of(shared);
}

}  // namespace

ir::Position position_of(const ir::Program& program, ir::Site site) {
  constexpr unsigned most_steps = 8;
  for (unsigned i = 0; i < most_steps; ++i) {
    const ir::Location& location = program.at(site);
    if (location.position.known()) return location.position;
    if (location.edges.empty()) break;
    if (location.edges[0].position.known()) return location.edges[0].position;
    site.location = location.edges[0].target;
  }
  return program.functions[site.function].position;
}

std::vector<Invariant> invariants_of(const Proof& proof, encode::Blocks& blocks) {
  const ir::Program& program = blocks.program();
  std::map<ir::Site, std::vector<const Proof::Case*>> by_site;
  for (const Proof::Case& claim : proof.cases) {
    const bool is_shown =
        claim.point.kind == encode::Point::Kind::Exit || blocks.is_loop_head(blocks.id_of(claim.point));
    if (is_shown && !claim.formula.is_false() && !program.functions[claim.point.site.function].is_model) {
      by_site[claim.point.site].push_back(&claim);
    }
  }
  std::vector<Invariant> invariants;
  for (const auto& [site, cases] : by_site) {
    const bool is_summary = cases.front()->point.kind == encode::Point::Kind::Exit;
    invariants.push_back({site, position_of(program, site),
                          describe(cases, is_summary ? std::set<Expr>() : read_from(site, blocks)),
                          is_summary});
  }
  sort_by_position(invariants);
  return invariants;
}

void sort_by_position(std::vector<Invariant>& invariants) {
  std::ranges::sort(invariants, {}, [](const Invariant& invariant) {
    return std::tuple(invariant.position.file, invariant.position.line, invariant.site);
  });
}

}  // namespace predicant::check

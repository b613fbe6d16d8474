#include "domains/bdd/cell_encoding.h"

#include <algorithm>
#include <bit>
#include <map>

#include "analysis/counters.h"
#include "domains/box.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::domains {
namespace {

using bdd::Bdd;
using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Op;

constexpr size_t most_cases = 256;
/// A condition with a larger diagram is left free.
constexpr size_t most_nodes = 20000;

void add_case(std::vector<std::pair<Bounds, Bdd>>& cases, const Bounds& bounds, const Bdd& where) {
  if (where.is_false()) return;
  const auto same = std::ranges::find_if(cases, [&](const auto& other) {
    return other.first.finite == bounds.finite && other.first.low == bounds.low &&
           other.first.high == bounds.high;
  });
  if (same == cases.end()) {
    cases.emplace_back(bounds, where);
  } else {
    same->second |= where;
  }
}

}  // namespace

Bdd::Cube CellEncoding::Code::cube(size_t cell, bool is_next) const {
  Bdd::Cube literals;
  for (unsigned i = 0; i < width; ++i)
    literals.emplace_back(bit(i, is_next), (cell >> (width - 1 - i)) % 2 == 1);
  return literals;
}

Bdd CellEncoding::Code::is_in(size_t cell, bool is_next) const {
  Bdd numbers;
  const size_t end = cell + 1 < cells.size() ? cell + 1 : size_t{1} << width;
  for (size_t number = cell; number < end; ++number) numbers |= Bdd::cube(cube(number, is_next));
  return numbers;
}

CellEncoding::CellEncoding(encode::BlockGraph& graph)
    : landmarks_(graph), counters_(analysis::find_counters(graph.program())) {
  // Conditions come first, since they show which variables belong together.
  for (encode::PointId point = 0; point < graph.size(); ++point) {
    for (const encode::Transition* step : graph.leaving(point)) translate(step->guard);
  }
}

const CellEncoding::Code& CellEncoding::code(Expr variable) {
  constexpr int longest_count = 16;
  const auto [found, is_new] = codes_.try_emplace(variable);
  Code& made = found->second;
  if (!is_new) return made;
  Landmarks::Numbers cuts = landmarks_.cuts(variable);
  for (const Integer& value : landmarks_.assigned(variable)) cuts.insert({value - 1, value});
  // A counter that stays near its landmarks is an enumeration too.
  if (counters_.contains(variable) && !cuts.empty() && *cuts.rbegin() - *cuts.begin() <= longest_count) {
    const Integer last = *cuts.rbegin() + 1;
    for (Integer cut = *cuts.begin(); cut <= last; cut += 1) cuts.insert(cut);
  }
  if (cuts.size() >= most_cases) cuts.clear();
  Bounds rest = variable.bounds();
  for (const Integer& cut : cuts) {
    if (cut < rest.low || cut >= rest.high) continue;
    made.cells.push_back({rest.low, cut});
    rest.low = cut + 1;
  }
  made.cells.push_back(rest);
  made.first_bit = owners_.size();
  made.width = std::bit_width(made.cells.size() - 1);
  owners_.insert(owners_.end(), size_t{2} * made.width, variable);
  return made;
}

Bdd CellEncoding::free_bit() {
  owners_.emplace_back();
  return Bdd::variable(owners_.size() - 1);
}

void CellEncoding::translate(Expr root) {
  const auto is_done = [&](Expr node) { return truths_.contains(node) || cases_.contains(node); };
  const auto is_opaque = [](Expr node) { return node.op() >= Op::Select; };
  const auto visit = [&](Expr node) {
    if (node.sort() == ir::Sort::Bool) {
      const Bdd truth = is_opaque(node) || node.is(Op::Variable) ? free_bit() : truth_of(node);
      truths_.emplace(node, truth.node_count() > most_nodes ? free_bit() : truth);
      return;
    }
    Cases cases = is_opaque(node) ? Cases() : cases_of(node);
    const auto is_large = [](const auto& one) { return one.second.node_count() > most_nodes; };
    if (cases.empty() || cases.size() > most_cases || std::ranges::any_of(cases, is_large)) {
      cases = {{node.bounds(), Bdd::constant(true)}};
    }
    cases_.emplace(node, std::move(cases));
  };
  ir::post_order(
      root,
      [&](Expr node) {
        if (is_opaque(node) && !is_done(node)) visit(node);
        return is_done(node);
      },
      visit);
}

Bdd CellEncoding::truth_of(Expr node) {
  if (node.is_constant()) return Bdd::constant(node.is_true());
  if (node.is(Op::Not)) return !truths_.at(node[0]);
  if (node.is(Op::Ite)) return Bdd::ite(truths_.at(node[0]), truths_.at(node[1]), truths_.at(node[2]));
  if (node.is(Op::And) || node.is(Op::Or)) {
    Bdd all = Bdd::constant(node.is(Op::And));
    for (const Expr operand : node.operands()) {
      all = node.is(Op::And) ? all & truths_.at(operand) : all | truths_.at(operand);
    }
    return all;
  }
  const Cases cases = apply(node);
  Bdd holds = cases.empty() ? free_bit() : Bdd();
  for (const auto& [bounds, where] : cases) {
    if (!bounds.high.is_zero()) holds |= is_single(bounds) ? where : where & free_bit();
  }
  return holds;
}

CellEncoding::Cases CellEncoding::cases_of(Expr node) {
  Cases cases;
  if (node.is(Op::Variable)) {
    const Code& own = code(node);
    for (size_t cell = 0; cell < own.cells.size(); ++cell)
      cases.emplace_back(own.cells[cell], own.is_in(cell, false));
  } else if (node.is(Op::Ite)) {
    const Bdd& condition = truths_.at(node[0]);
    for (const auto& [bounds, where] : cases_.at(node[1])) add_case(cases, bounds, where & condition);
    const Bdd otherwise = !condition;
    for (const auto& [bounds, where] : cases_.at(node[2])) add_case(cases, bounds, where & otherwise);
  } else if (!node.is_constant()) {
    cases = apply(node);
  }
  return cases;
}

/// Interval arithmetic on each combination of the operands' cases. Empty if those are too many.
CellEncoding::Cases CellEncoding::apply(Expr node) {
  std::vector<std::pair<std::vector<const Bounds*>, Bdd>> combinations{{{}, Bdd::constant(true)}};
  for (const Expr operand : node.operands()) {
    if (combinations.size() * cases_.at(operand).size() > 4 * most_cases) return {};
    for (const auto& [operands, before] : std::exchange(combinations, {})) {
      for (const auto& [bounds, where] : cases_.at(operand)) {
        const Bdd both = before & where;
        if (!both.is_false()) combinations.emplace_back(operands, both).first.push_back(&bounds);
      }
    }
  }
  Cases cases;
  for (const auto& [operands, where] : combinations) {
    add_case(cases, intersection(apply_to_intervals(node, operands), node.bounds()), where);
  }
  return cases;
}

Bdd CellEncoding::condition(Expr formula) {
  translate(formula);
  return truths_.at(formula);
}

Bdd CellEncoding::assignment(Expr variable, Expr value) {
  const Code& own = code(variable);
  if (own.width == 0) return Bdd::constant(true);
  translate(value);
  Bdd relation;
  for (size_t cell = 0; cell < own.cells.size(); ++cell) {
    Bdd possible;
    for (const auto& [bounds, where] : cases_.at(value)) {
      if (!is_empty(intersection(bounds, own.cells[cell]))) possible |= where;
    }
    relation |= possible & own.is_in(cell, true);
  }
  return relation;
}

/// The depth of the recursion is at most the number of variables.
Expr CellEncoding::formula(const Bdd& region) {
  if (region.is_constant()) return ir::boolean(region.is_true());
  if (const auto found = formulas_.find(region); found != formulas_.end()) return found->second;
  const Expr variable = owner(region.top_variable());
  const Code& own = code(variable);
  std::vector<Expr> rests;
  for (size_t cell = 0; cell < own.cells.size(); ++cell) {
    Bdd rest = region;
    for (const auto& [bit, value] : own.cube(cell, false)) {
      if (!rest.is_constant() && rest.top_variable() == bit) rest = value ? rest.high() : rest.low();
    }
    rests.push_back(formula(rest));
  }
  std::map<Expr, std::vector<Expr>> ranges_by_rest;
  for (size_t first = 0, end = 0; first < rests.size(); first = end) {
    while (end < rests.size() && rests[end] == rests[first]) ++end;
    ranges_by_rest[rests[first]].push_back(
        lies_in(variable, {own.cells[first].low, own.cells[end - 1].high}));
  }
  std::vector<Expr> alternatives;
  for (const auto& [rest, ranges] : ranges_by_rest) alternatives.push_back(ir::any_of(ranges) && rest);
  return formulas_[region] = ir::any_of(std::move(alternatives));
}

}  // namespace predicant::domains

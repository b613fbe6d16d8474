// Farkas' lemma speaks of one polyhedron, but the premises are a union of many. So we sample: a model gives a
// polyhedron, a linear program gives weights that suit all polyhedra so far, and a model that escapes those
// weights gives the next (Albarghouthi and McMillan, 2013).
#include "smt/farkas.h"

#include <algorithm>
#include <map>
#include <set>

#include "ir/build.h"
#include "ir/linear.h"
#include "ir/walk.h"
#include "smt/implicant.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Linear;
using ir::Op;

constexpr unsigned most_samples = 4;
constexpr size_t most_rows = 60;
constexpr unsigned weight_bits = 5, multiplier_bits = 12;

struct Row {
  Linear sum;
  Expr weight;
};

Expr new_weight(unsigned bits, bool is_equation) {
  return ir::make_symbol("weight", ir::Type::integer(bits, is_equation));
}

/// Appends the literals that share unknowns with the rows, directly or through others. False if too many do.
bool add_connected(const std::vector<Expr>& literals, ir::Valuation& model, std::vector<Row>& rows) {
  std::vector<std::pair<Linear, bool>> others;
  for (const Expr literal : literals) {
    std::optional<LinearConstraint> constraint = as_constraint(literal);
    if (!constraint && literal.is(Op::Not) && literal[0].is(Op::Equal)) {
      const Expr difference = literal[0][0] - ir::number(literal[0].value());
      constraint = {(model(difference) < 0 ? difference : -difference) + ir::number(1)};
    }
    if (constraint) others.emplace_back(Linear::flattened(constraint->term), constraint->is_equation);
  }
  std::set<Expr> unknowns;
  for (size_t i = 0; i < rows.size() && rows.size() <= most_rows; ++i) {
    for (const auto& entry : Linear(rows[i].sum).terms) {
      const Expr unknown = entry.first;
      if (!unknowns.insert(unknown).second) continue;
      if (unknown.bounds().non_negative())
        rows.push_back({Linear::of(-unknown), new_weight(multiplier_bits, false)});
      std::erase_if(others, [&](const auto& other) {
        if (other.first.coefficient(unknown).is_zero()) return false;
        rows.push_back({other.first, new_weight(multiplier_bits, other.second)});
        return true;
      });
    }
  }
  return rows.size() <= most_rows;
}

/// That the weighted rows add up to `positive constant <= 0`.
Expr contradiction(const std::vector<Row>& rows) {
  Linear constant;
  std::map<Expr, Linear> coefficients;
  for (const Row& row : rows) {
    constant.add(Linear::of(row.weight), row.sum.constant);
    for (const auto& [unknown, factor] : row.sum.terms)
      coefficients[unknown].add(Linear::of(row.weight), factor);
  }
  std::vector demands{ir::less(ir::number(0), constant.to_expr())};
  for (const auto& [unknown, sum] : coefficients) demands.push_back(ir::equal(sum.to_expr(), ir::number(0)));
  return ir::all_of(std::move(demands));
}

}  // namespace

std::optional<LinearConstraint> as_constraint(Expr literal) {
  if (ir::is_comparison(literal)) {
    return LinearConstraint{literal[0] - ir::number(literal.value()), literal.is(Op::Equal)};
  }
  if (!literal.is(Op::Not) || !literal[0].is(Op::LessEqual)) return std::nullopt;
  return LinearConstraint{ir::number(literal[0].value() + 1) - literal[0][0]};
}

std::optional<std::vector<ir::Integer>> farkas_weights(const std::vector<LinearConstraint>& constraints,
                                                       const std::vector<Expr>& premises, Solver& solver) {
  const auto program = make_solver(Encoding::Integers);
  program->set_time_limit(std::chrono::milliseconds(100));
  std::vector<Expr> unknown_weights;
  Expr all_small = ir::boolean(true);
  for (const LinearConstraint& constraint : constraints) {
    const Expr weight = unknown_weights.emplace_back(new_weight(weight_bits, constraint.is_equation));
    program->add(ir::nonzero(weight));
    all_small = all_small && ir::less_equal(ir::number(-1), weight) && ir::less_equal(weight, ir::number(1));
  }
  std::vector<ir::Integer> weights;
  std::vector<Expr> escape = premises;
  escape.push_back(ir::boolean(true));
  for (const LinearConstraint& constraint : constraints) solver.observe(ir::nonzero(constraint.term));
  for (unsigned sample = 0;; ++sample) {
    const Answer answer = solver.check(escape);
    if (answer == Answer::Unsat && sample > 0) return weights;
    if (answer != Answer::Sat || sample == most_samples) return std::nullopt;

    ir::Valuation model = solver.model();
    Implicant polyhedron(model);
    std::vector<Row> rows;
    for (size_t i = 0; i < constraints.size(); ++i) {
      rows.push_back({Linear::flattened(polyhedron.resolve(constraints[i].term)), unknown_weights[i]});
    }
    for (const Expr premise : premises) polyhedron.justify(premise);
    if (!add_connected(polyhedron.literals(), model, rows)) return std::nullopt;
    program->add(contradiction(rows));
    if (program->check(std::span(&all_small, 1)) != Answer::Sat && program->check({}) != Answer::Sat) {
      return std::nullopt;
    }

    ir::Valuation solution = program->model();
    weights.clear();
    Expr sum = ir::number(0);
    for (size_t i = 0; i < constraints.size(); ++i) {
      sum = sum + ir::number(weights.emplace_back(solution(unknown_weights[i]))) * constraints[i].term;
    }
    escape.back() = ir::less_equal(sum, ir::number(0));
  }
}

}  // namespace predicant::smt

#include "smt/quantifiers/triggers.h"

#include <algorithm>
#include <unordered_set>

#include "ir/build.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Linear;
using ir::Op;

constexpr unsigned cost_of_rounding = 3;
/// The ends of a range seldom matter if the formula reads cells, since the cells that matter are read too.
constexpr unsigned cost_of_range_end = 3;

}  // namespace

Triggers::Triggers(Expr body, const std::vector<Expr>& variables) {
  std::unordered_set<Expr> open(variables.begin(), variables.end());
  const auto pattern_of = [&](Expr term) {
    Pattern pattern{.rest = Linear::flattened(term)};
    for (size_t i = 0; i < variables.size(); ++i) {
      const Integer factor = pattern.rest.coefficient(variables[i]);
      if (factor.is_zero()) continue;
      pattern.factors.emplace_back(i, factor);
      pattern.rest.add(Linear::of(variables[i]), -factor);
    }
    const auto is_open = [&](const auto& part) {
      return open.contains(part.first) || ir::is_quantified(part.first);
    };
    if (std::ranges::any_of(pattern.rest.terms, is_open)) pattern.factors.clear();
    std::ranges::sort(pattern.factors, std::greater(), [](const auto& part) { return abs(part.second); });
    return pattern;
  };

  std::vector<bool> is_read(variables.size());
  std::vector<Match> range_ends;
  for (const Expr node : ir::nodes_of(body)) {
    if (std::ranges::none_of(node.operands(), [&](Expr operand) { return open.contains(operand); })) continue;
    open.insert(node);
    if (node.is(Op::Select)) {
      Pattern pattern = pattern_of(node[1]);
      pattern.array = node[0];
      for (const auto& [variable, factor] : pattern.factors) is_read[variable] = true;
      if (!pattern.factors.empty()) reads_.push_back(std::move(pattern));
    } else if (node.is(Op::Equal)) {
      const Pattern pattern = pattern_of(node[0]);
      const bool relates_variables =
          pattern.factors.size() == 2 && pattern.factors[0].second == -pattern.factors[1].second;
      if (!relates_variables) std::ranges::copy(solve(pattern, {node.value()}), std::back_inserter(own_));
    } else if (node.is(Op::LessEqual)) {
      const Pattern pattern = pattern_of(node[0]);
      if (pattern.factors.size() != 1) continue;
      for (const int past : {0, 1})
        std::ranges::copy(solve(pattern, {node.value() + past}), std::back_inserter(range_ends));
    }
  }
  for (size_t i = 0; i < variables.size(); ++i) range_ends.push_back({i, ir::number(0)});
  for (Match& end : range_ends) {
    end.cost = is_read[end.variable] ? cost_of_range_end : 0;
    own_.push_back(end);
  }
}

std::vector<Match> Triggers::matches(Expr read) const {
  std::vector<Match> found;
  for (const Pattern& pattern : reads_) {
    if (pattern.array == read[0])
      std::ranges::copy(solve(pattern, Linear::flattened(read[1])), std::back_inserter(found));
  }
  return found;
}

/// Each variable takes the summands that its factor divides, as the indices of a matrix do.
std::vector<Match> Triggers::solve(const Pattern& pattern, Linear target) {
  target.add(pattern.rest, -1);
  std::vector<Match> found;
  for (const auto& [variable, factor] : pattern.factors) {
    Linear share{target.constant / factor};
    for (const auto& [term, coefficient] : target.terms) {
      if ((coefficient % factor).is_zero()) share.terms.emplace_back(term, coefficient / factor);
    }
    target.add(share, -factor);
    found.push_back({variable, share.to_expr()});
  }
  if (found.empty() || (target.terms.empty() && target.constant.is_zero())) return found;
  const Integer& factor = pattern.factors.back().second;
  found.back().term =
      found.back().term + ir::floor_divide(target.to_expr(), abs(factor)) * ir::number(factor.sign());
  found.back().cost = cost_of_rounding;
  return found;
}

Expr position_of(Expr address) {
  Linear offset = Linear::flattened(address);
  std::erase_if(offset.terms, [](const auto& part) {
    return part.first.is(Op::Variable) && part.first.type().is_pointer();
  });
  offset.constant = offset.constant.wrapped(ir::offset_bits, true);
  return offset.to_expr();
}

}  // namespace predicant::smt

#include "ir/linear.h"

#include <algorithm>
#include <map>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/node_table.h"

namespace predicant::ir {

Linear Linear::of(Expr expr) {
  if (expr.is_constant()) return {expr.value(), {}};
  if (!expr.is(Op::Sum)) return {0, {{expr, 1}}};
  Linear result{expr.value(), {}};
  result.terms.reserve(expr.operands().size());
  for (size_t i = 0; i < expr.operands().size(); ++i)
    result.terms.emplace_back(expr[i], expr.coefficients()[i]);
  return result;
}

Linear Linear::flattened(Expr expr) {
  Linear result;
  std::map<Expr, Integer> pending{{expr, 1}};
  while (!pending.empty()) {  // Newest first, so that a shared sum is opened once.
    const auto [term, factor] = *pending.rbegin();
    pending.erase(term);
    if (term.is(Op::Sum) || term.is_constant()) {
      result.constant += factor * term.value();
      for (size_t i = 0; i < term.operands().size(); ++i) pending[term[i]] += factor * term.coefficients()[i];
    } else if (!factor.is_zero()) {
      result.terms.emplace_back(term, factor);
    }
  }
  std::ranges::reverse(result.terms);
  return result;
}

void Linear::add(const Linear& other, const Integer& factor) {
  if (factor.is_zero()) return;
  constant += factor * other.constant;
  std::vector<std::pair<Expr, Integer>> merged;
  merged.reserve(terms.size() + other.terms.size());
  auto mine = terms.begin();
  for (const auto& [term, coefficient] : other.terms) {
    while (mine != terms.end() && mine->first < term) merged.push_back(*mine++);
    Integer total = factor * coefficient;
    if (mine != terms.end() && mine->first == term) total += mine++->second;
    if (!total.is_zero()) merged.emplace_back(term, total);
  }
  merged.insert(merged.end(), mine, terms.end());
  terms = std::move(merged);
}

Integer Linear::coefficient(Expr term) const {
  const auto found = std::ranges::find(terms, term, &std::pair<Expr, Integer>::first);
  return found == terms.end() ? 0 : found->second;
}

Integer Linear::content() const {
  Integer result;
  for (const auto& [term, coefficient] : terms) result = gcd(result, coefficient);
  return result;
}

Expr Linear::to_expr() const {
  if (terms.empty()) return number(constant);
  if (terms.size() == 1) {
    const auto& [term, factor] = terms.front();
    if (factor == 1 && constant.is_zero()) return term;
    if (is_choice(term)) {
      return distribute(term, [&](Expr leaf) { return number(constant + factor * leaf.value()); });
    }
  }
  if (terms.size() == 2 && are_small_choices(terms[0].first, terms[1].first)) {
    return distribute(terms[0].first, terms[1].first, [&](Expr a, Expr b) {
      return number(constant + terms[0].second * a.value() + terms[1].second * b.value());
    });
  }
  std::vector<Expr> operands;
  std::vector<Integer> coefficients;
  operands.reserve(terms.size());
  coefficients.reserve(terms.size());
  for (const auto& [term, coefficient] : terms) {
    operands.push_back(term);
    coefficients.push_back(coefficient);
  }
  return detail::make(Op::Sum, Sort::Int, std::move(operands), constant, {}, std::move(coefficients));
}

Expr detail::weighted_sum(const Integer& constant, std::span<const Expr> terms,
                          std::span<const Integer> factors) {
  Linear sum{constant, {}};
  for (size_t i = 0; i < terms.size(); ++i) sum.add(Linear::of(terms[i]), factors[i]);
  if (sum.terms.size() <= max_flat_terms) return sum.to_expr();

  sum = {constant, {}};
  for (size_t i = 0; i < terms.size(); ++i) {
    Linear part = Linear::of(terms[i]);
    if (part.terms.size() > 1) part.terms = {{Linear{0, part.terms}.to_expr(), 1}};
    sum.add(part, factors[i]);
  }
  return sum.to_expr();
}

}  // namespace predicant::ir

#include "smt/algebra/polynomial.h"

#include <algorithm>
#include <iterator>

#include "ir/build.h"

namespace predicant::smt {

using ir::Expr;
using ir::Integer;

bool Monomial::divides(const Monomial& other) const {
  return std::ranges::includes(other.factors_, factors_, std::greater<>());
}

Monomial Monomial::operator*(const Monomial& other) const {
  Monomial product;
  std::ranges::merge(factors_, other.factors_, std::back_inserter(product.factors_), std::greater<>());
  return product;
}

Monomial Monomial::without(const Monomial& other) const {
  Monomial rest;
  std::ranges::set_difference(factors_, other.factors_, std::back_inserter(rest.factors_), std::greater<>());
  return rest;
}

std::strong_ordering Monomial::operator<=>(const Monomial& other) const {
  return degree() != other.degree() ? degree() <=> other.degree() : factors_ <=> other.factors_;
}

void Polynomial::add(const Monomial& monomial, const Integer& factor) {
  const auto term = terms_.try_emplace(monomial).first;
  if ((term->second += factor).is_zero()) terms_.erase(term);
}

void Polynomial::add(const Polynomial& other, const Integer& factor, const Monomial& shift) {
  for (const auto& [monomial, coefficient] : other.terms_) add(monomial * shift, coefficient * factor);
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial product;
  for (const auto& [monomial, coefficient] : terms_) product.add(other, coefficient, monomial);
  return product;
}

void Polynomial::map_coefficients(const std::function<Integer(const Integer&)>& change) {
  for (auto& [monomial, coefficient] : terms_) coefficient = change(coefficient);
  std::erase_if(terms_, [](const auto& term) { return term.second.is_zero(); });
}

Expr Polynomial::to_expr(const std::function<Expr(const Monomial&)>& name) const {
  Expr sum = ir::number(0);
  for (const auto& [monomial, coefficient] : terms_) {
    sum = sum + ir::number(coefficient) * (monomial.degree() == 0 ? ir::number(1) : name(monomial));
  }
  return sum;
}

Expr Polynomial::to_expr() const {
  return to_expr([](const Monomial& monomial) {
    Expr product = ir::number(1);
    for (const Expr factor : monomial.factors()) product = product * factor;
    return product;
  });
}

}  // namespace predicant::smt

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "ir/expr.h"

namespace predicant::smt {

/// A product of Int expressions. The empty one is 1.
class Monomial {
 public:
  Monomial() = default;
  explicit Monomial(ir::Expr factor) : factors_{factor} {}

  /// The greatest first, each as often as its exponent.
  const std::vector<ir::Expr>& factors() const { return factors_; }
  size_t degree() const { return factors_.size(); }
  bool divides(const Monomial& other) const;

  Monomial operator*(const Monomial& other) const;
  /// The factors that `other` does not cancel.
  Monomial without(const Monomial& other) const;

  bool operator==(const Monomial&) const = default;
  /// By degree, then by factors. Multiplication keeps this order.
  std::strong_ordering operator<=>(const Monomial& other) const;

 private:
  std::vector<ir::Expr> factors_;
};

/// A sum of monomials with integer coefficients.
class Polynomial {
 public:
  /// The leading term first. No coefficient is zero.
  using Terms = std::map<Monomial, ir::Integer, std::greater<>>;

  Polynomial() = default;
  explicit Polynomial(const Monomial& monomial, const ir::Integer& factor = 1) { add(monomial, factor); }

  const Terms& terms() const { return terms_; }
  bool is_zero() const { return terms_.empty(); }
  const Monomial& leader() const { return terms_.begin()->first; }
  const ir::Integer& leading_coefficient() const { return terms_.begin()->second; }
  size_t degree() const { return is_zero() ? 0 : leader().degree(); }

  void add(const Monomial& monomial, const ir::Integer& factor);
  /// Adds `factor * shift * other`.
  void add(const Polynomial& other, const ir::Integer& factor, const Monomial& shift = {});
  Polynomial operator*(const Polynomial& other) const;
  void map_coefficients(const std::function<ir::Integer(const ir::Integer&)>& change);

  /// `name` gives the expression for each monomial but 1.
  ir::Expr to_expr(const std::function<ir::Expr(const Monomial&)>& name) const;
  ir::Expr to_expr() const;

 private:
  Terms terms_;
};

}  // namespace predicant::smt

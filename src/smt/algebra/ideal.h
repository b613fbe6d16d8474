#pragma once

#include <set>

#include "smt/algebra/polynomial.h"

namespace predicant::smt {

/// A polynomial, and the formulas under which it is what its maker says it is.
struct Derived {
  Polynomial polynomial;
  std::set<ir::Expr> premises;
};

/// Polynomials that are zero, either exactly or modulo a power of two, and some of their consequences: those
/// that Buchberger's algorithm finds within a budget. Stopping early loses consequences, and nothing else.
class Ideal {
 public:
  /// Modulo 2^bits, or exact if `bits` is 0.
  explicit Ideal(unsigned bits) : bits_(bits) {}

  void add(std::vector<Derived> zeros);
  /// Turns `p` into `m * p` less some of the zeros, and returns m. It is not 0, and odd under a modulus.
  ir::Integer reduce(Derived& p) const;
  /// Premises that cannot all hold, if it has found any.
  const std::optional<std::set<ir::Expr>>& contradiction() const { return contradiction_; }

 private:
  void trim(Polynomial& p) const;
  bool is_impossible(const Polynomial& zero) const;
  void admit(Derived zero, size_t most_degree, std::multimap<Monomial, Derived>& pending);

  unsigned bits_;
  std::vector<Derived> basis_;
  std::optional<std::set<ir::Expr>> contradiction_;
};

}  // namespace predicant::smt

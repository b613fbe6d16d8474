#pragma once

#include <unordered_map>
#include <utility>

#include "ir/walk.h"
#include "smt/algebra/polynomial.h"

namespace predicant::smt {

/// Multiplies products out, and puts a symbol for each monomial and each quotient by a variable. A model of a
/// formula becomes one of its linear form when these symbols get the values that they stand for. A formula
/// that holds in all models of that kind is called valid here.
class Linearisation {
 public:
  /// `result` stands for `a * b`. All are in linear form.
  struct Product {
    ir::Expr a, b, result;
  };

  Linearisation();
  Linearisation(const Linearisation&) = delete;
  Linearisation& operator=(const Linearisation&) = delete;

  ir::Expr operator()(ir::Expr expr) { return rewriter_(expr); }
  /// Valid formulas about the symbols made since the last call.
  std::vector<ir::Expr> take_facts() { return std::exchange(facts_, {}); }

  /// The nonlinear nodes met so far, with their linear forms.
  const std::vector<std::pair<ir::Expr, ir::Expr>>& replaced() const { return replaced_; }
  const std::vector<Product>& products() const { return products_; }
  /// What a term of a linear form stands for: the term itself, unless it is the symbol of a monomial.
  Monomial monomial_of(ir::Expr term) const;
  /// Empty if some monomial has no symbol yet.
  ir::Expr known_form(const Polynomial& polynomial) const;

 private:
  ir::Expr rewrite(ir::Expr node, std::span<const ir::Expr> operands);
  Polynomial polynomial_of(ir::Expr linear) const;
  ir::Expr multiply(ir::Expr a, ir::Expr b);
  ir::Expr quotient(ir::Expr a, ir::Expr b);
  ir::Expr name(const Monomial& monomial);

  ir::Rewriter rewriter_;
  std::map<Monomial, ir::Expr> symbols_;
  std::unordered_map<ir::Expr, Monomial> monomials_;
  std::map<std::pair<ir::Expr, ir::Expr>, ir::Expr> quotients_;
  std::vector<std::pair<ir::Expr, ir::Expr>> replaced_;
  std::vector<Product> products_;
  std::vector<ir::Expr> facts_;
};

/// Whether it multiplies or divides by something that is not a constant.
bool is_nonlinear(ir::Expr expr);

}  // namespace predicant::smt

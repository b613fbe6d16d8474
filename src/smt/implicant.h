#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/evaluate.h"

namespace predicant::smt {

/// Literals that hold in a model and imply given formulas. They are free of Ite, and of each Wrap that can
/// wrap only once: the model picks the case, and the case's condition becomes a literal.
class Implicant {
 public:
  explicit Implicant(ir::Valuation& model) : model_(model) {}

  /// Adds literals that give the formula the truth that it has in the model.
  void justify(ir::Expr formula);
  /// A simpler term that equals this one wherever the literals hold.
  ir::Expr resolve(ir::Expr term);
  const std::vector<ir::Expr>& literals() const { return literals_; }

 private:
  void drain();
  ir::Expr choose_reason(ir::Expr connective, bool value);
  ir::Expr resolve_cases(ir::Expr root);
  ir::Expr resolve_wrap(ir::Expr wrapped);
  void add_literal(ir::Expr atom);

  ir::Valuation& model_;
  std::vector<ir::Expr> pending_, literals_;
  std::unordered_set<ir::Expr> justified_, added_;
  std::unordered_map<ir::Expr, ir::Expr> resolved_;
};

}  // namespace predicant::smt

// What the two encodings into Z3 share.
#pragma once

#include <z3++.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "ir/evaluate.h"

namespace predicant::smt {

/// The one context of this process, made on first use.
z3::context& z3_context();

class Translator {
 public:
  virtual ~Translator() = default;

  virtual z3::expr translate(ir::Expr formula) = 0;
  /// The ranges and definitions that the translations since the last call rely on. They are to be asserted.
  std::vector<z3::expr> take_facts() { return std::exchange(facts_, {}); }
  ir::Valuation valuation(const z3::model& model) const;
  bool exact() const { return exact_; }
  bool is_linear() const { return is_linear_; }

 protected:
  /// Of a term that was passed to add_leaf(), or the index of such a Select.
  virtual ir::Integer value(const z3::model& model, ir::Expr term) const = 0;

  void add_fact(const z3::expr& fact) { facts_.push_back(fact); }
  /// Notes a term whose value the solver chooses: a variable, a Select, or an operator that it does not know.
  void add_leaf(ir::Expr term);
  void mark_inexact() { exact_ = false; }
  void mark_nonlinear() { is_linear_ = false; }

  static z3::symbol symbol_of(ir::Expr variable) {
    return z3_context().int_symbol(static_cast<int>(variable.id()));
  }
  /// Of a Bool, an integer, or a bit-vector read as unsigned.
  static ir::Integer evaluate(const z3::model& model, const z3::expr& term);

 private:
  std::vector<z3::expr> facts_;
  std::vector<ir::Expr> leaves_;
  bool exact_ = true;
  bool is_linear_ = true;
};

z3::expr fresh_constant(const z3::sort& sort);
z3::expr numeral(const ir::Integer& value, const z3::sort& sort);

std::unique_ptr<Translator> make_integer_translator();
std::unique_ptr<Translator> make_bit_vector_translator();

}  // namespace predicant::smt

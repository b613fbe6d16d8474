// The Boolean variables at hand in some place, and what they can say about a formula.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "boolean/program.h"
#include "engines/slam/c2bp/cubes.h"

namespace predicant::engines::slam::c2bp {

/// A Boolean variable that has the truth value of a formula.
struct Term {
  ir::Expr meaning;
  boolean::Variable variable;
};

/// F of a formula, and F of its negation. So G of the formula is the negation of `refuted`.
struct Decision {
  boolean::Expr implied = boolean::constant(false);
  boolean::Expr refuted = boolean::constant(false);
  bool is_exact = false;  ///< One is the negation of the other.

  boolean::Expr chosen() &&;
};

class Vocabulary {
 public:
  /// The terms of `outer` count too. The globals that a look-up is about go into `consulted`: only a new
  /// predicate about one of those could change an answer.
  explicit Vocabulary(CubeSearch& search, const Vocabulary* outer = nullptr,
                      std::unordered_set<ir::Expr>* consulted = nullptr)
      : search_(search), outer_(outer), consulted_(consulted) {}

  void add(Term term);
  /// Adds the term, and returns the clauses that tie it to the earlier ones: together they are !F(false).
  std::vector<boolean::Expr> add_consistently(Term term, unsigned longest);

  const std::vector<Term>& own_terms() const { return terms_; }
  /// The variable, or its negation, that means just this.
  std::optional<boolean::Expr> find(ir::Expr formula) const;
  /// The terms that mention one of the variables, each once.
  std::vector<Term> about(const std::vector<ir::Expr>& variables) const;
  /// The cone of influence: the terms within `steps` shared variables of these, nearest first.
  std::vector<Term> cone(std::vector<ir::Expr> variables, unsigned steps) const;

  Decision decide(ir::Expr formula, unsigned longest) const;

 private:
  void collect(ir::Expr variable, std::vector<Term>& found) const;
  Decision decide_by_parts(ir::Expr formula, unsigned longest) const;
  Decision decide_by_cubes(ir::Expr formula, unsigned longest) const;

  CubeSearch& search_;
  const Vocabulary* outer_;
  std::unordered_set<ir::Expr>* consulted_;
  std::vector<Term> terms_;
  std::unordered_map<ir::Expr, size_t> by_atom_;
  std::unordered_map<ir::Expr, std::vector<size_t>> by_variable_;
};

}  // namespace predicant::engines::slam::c2bp

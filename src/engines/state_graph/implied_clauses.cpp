// Clauses are tried shortest first, each as the cube that it excludes. Three kinds take no query: one that
// follows from those proved, one that an earlier model breaks, and one that mixes unrelated predicates.
#include "engines/state_graph/implied_clauses.h"

#include <algorithm>

#include "ir/walk.h"

namespace predicant::engines::state_graph {
namespace {

using bdd::Bdd;
using ir::Expr;
using smt::Answer;
using Meanings = std::map<unsigned, Expr>;

/// Two formulas are related if a chain of shared variables joins them.
class Relatedness {
 public:
  void add(Expr formula) {
    for (const Expr variable : ir::variables_of(formula)) {
      const Expr mine = group_of(formula), theirs = group_of(variable);
      if (mine != theirs) parents_[mine] = theirs;
    }
  }

  Expr group_of(Expr expr) const {
    for (auto up = parents_.find(expr); up != parents_.end(); up = parents_.find(expr)) expr = up->second;
    return expr;
  }

 private:
  std::unordered_map<Expr, Expr> parents_;
};

/// For each literal, the models in which it holds, as a set of bits.
class Models {
 public:
  explicit Models(size_t variables) : bits_(2 * variables) {}

  void add(const Cube& model) {
    if (count_ % word_bits == 0) {
      for (std::vector<uint64_t>& words : bits_) words.push_back(0);
    }
    for (const auto& entry : model) bits_[index_of(entry)].back() |= uint64_t{1} << (count_ % word_bits);
    ++count_;
  }

  bool meet(const Cube& cube) const {
    for (size_t word = 0; word * word_bits < count_; ++word) {
      uint64_t common = UINT64_MAX;
      for (const auto& entry : cube) common &= bits_[index_of(entry)][word];
      if (common != 0) return true;
    }
    return false;
  }

 private:
  static constexpr size_t word_bits = 64;
  static size_t index_of(std::pair<unsigned, bool> entry) {
    return 2 * size_t{entry.first} + (entry.second ? 1 : 0);
  }

  std::vector<std::vector<uint64_t>> bits_;
  size_t count_ = 0;
};

class ClauseSearch {
 public:
  ClauseSearch(Abstraction& abstraction, smt::Solver& solver, Expr formula, const Meanings& meanings,
               Bdd proved)
      : abstraction_(abstraction),
        solver_(solver),
        formula_(formula),
        meanings_(meanings),
        proved_(std::move(proved)),
        models_(meanings.empty() ? 0 : meanings.rbegin()->first + 1) {
    for (const auto& [variable, meaning] : meanings) solver.observe(meaning);
  }

  const Bdd& proved() const { return proved_; }

  /// Tries the clauses that add `missing` literals over the variables to the present one.
  void extend(std::span<const unsigned> variables, size_t missing) {
    if (missing == 0) return try_clause();
    for (size_t i = 0; i + missing <= variables.size(); ++i) {
      for (const bool value : {false, true}) {
        cube_.emplace_back(variables[i], value);
        // All shorter clauses are settled, so a cube without a model is excluded already.
        if (missing == 1 || models_.meet(cube_)) extend(variables.subspan(i + 1), missing - 1);
        cube_.pop_back();
      }
    }
  }

 private:
  void try_clause() {
    if (models_.meet(cube_)) return;
    const Bdd excluded = Bdd::cube(cube_);
    if ((proved_ & excluded).is_false()) return;
    std::vector facts{formula_};
    for (const auto& [variable, value] : cube_) facts.push_back(literal(meanings_.at(variable), value));
    const Answer answer = abstraction_.ask(solver_, facts);
    if (answer == Answer::Unsat) {
      proved_ &= !excluded;
      return;
    }
    Cube model = cube_;
    for (const auto& [variable, meaning] : meanings_) {
      if (answer == Answer::Sat) model.emplace_back(variable, solver_.holds(meaning));
    }
    models_.add(model);
  }

  Abstraction& abstraction_;
  smt::Solver& solver_;
  Expr formula_;
  const Meanings& meanings_;
  Bdd proved_;
  Models models_;
  Cube cube_;
};

}  // namespace

Bdd implied_clauses(Abstraction& abstraction, smt::Solver& solver, Expr formula, const Meanings& meanings,
                    Bdd proved, unsigned longest, const std::optional<std::vector<Expr>>& goals) {
  Relatedness relatedness;
  for (const Expr conjunct : ir::conjuncts_of(formula)) relatedness.add(conjunct);
  for (const auto& [variable, meaning] : meanings) relatedness.add(meaning);
  std::map<Expr, std::vector<unsigned>> groups;
  for (const auto& [variable, meaning] : meanings) groups[relatedness.group_of(meaning)].push_back(variable);

  ClauseSearch search(abstraction, solver, formula, meanings, std::move(proved));
  search.extend({}, 0);
  for (const auto& [group, variables] : groups) {
    const auto is_in_group = [&, own = group](Expr goal) { return relatedness.group_of(goal) == own; };
    if (goals && std::ranges::none_of(*goals, is_in_group)) continue;
    for (size_t length = 1; length <= std::min<size_t>(longest, variables.size()); ++length)
      search.extend(variables, length);
  }
  return search.proved();
}

}  // namespace predicant::engines::state_graph

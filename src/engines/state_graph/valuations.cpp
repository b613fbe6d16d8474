// The recursion H of Das, Dill and Park. It branches on the quantified formulas, about which a model says
// little, and leaves the others to All-SMT.
#include <algorithm>

#include "engines/state_graph/successors.h"
#include "ir/quantifier.h"

namespace predicant::engines::state_graph {
namespace {

using ir::Expr;
using smt::Answer;
using Visitor = std::function<bool(const std::vector<bool>&)>;

class Valuations {
 public:
  Valuations(Abstraction& abstraction, smt::Solver& solver, std::vector<Expr> facts,
             const std::vector<Expr>& formulas, const Visitor& visit)
      : abstraction_(abstraction),
        solver_(solver),
        facts_(std::move(facts)),
        formulas_(formulas),
        visit_(visit),
        values_(formulas.size()) {
    for (size_t i = 0; i < formulas.size(); ++i) {
      if (const auto fact = std::ranges::find_if(
              facts_, [&](Expr given) { return given == formulas[i] || given == !formulas[i]; });
          fact != facts_.end()) {
        values_[i] = *fact == formulas[i];
      } else if (formulas[i].is_constant()) {
        values_[i] = formulas[i].is_true();
      } else {
        (ir::is_quantified(formulas[i]) ? quantified_ : plain_).push_back(i);
      }
    }
  }

  bool run() { return (!quantified_.empty() && !is_possible(ir::boolean(true))) || branch(0); }

 private:
  bool is_possible(Expr formula) {
    facts_.push_back(formula);
    const Answer answer = abstraction_.ask(solver_, facts_);
    facts_.pop_back();
    return answer != Answer::Unsat;
  }

  bool branch(size_t depth) {
    if (depth == quantified_.size()) return enumerate();
    const size_t index = quantified_[depth];
    const Expr formula = formulas_[index];
    // An invariant cannot become false, which one query shows. It then adds nothing to the facts.
    values_[index] = !is_possible(!formula);
    if (values_[index]) return branch(depth + 1);
    for (const bool value : {false, true}) {
      if (value && !is_possible(formula)) break;
      values_[index] = value;
      facts_.push_back(literal(formula, value));
      const bool goes_on = branch(depth + 1);
      facts_.pop_back();
      if (!goes_on) return false;
    }
    return true;
  }

  bool enumerate() {
    if (plain_.empty()) return (quantified_.empty() && !is_possible(ir::boolean(true))) || visit_(values_);
    for (const size_t index : plain_) solver_.observe(formulas_[index]);
    const Expr round = ir::make_symbol("round", ir::Type::boolean());
    facts_.push_back(round);
    bool goes_on = true;
    while (goes_on) {
      const Answer answer = abstraction_.ask(solver_, facts_);
      if (answer == Answer::Unknown) throw GaveUp("the solver could not list the successors of a state");
      if (answer == Answer::Unsat) break;
      std::vector differences{!round};
      for (const size_t index : plain_) {
        values_[index] = solver_.holds(formulas_[index]);
        differences.push_back(literal(formulas_[index], !values_[index]));
      }
      solver_.add(ir::any_of(std::move(differences)));
      goes_on = visit_(values_);
    }
    facts_.pop_back();
    solver_.add(!round);
    return goes_on;
  }

  Abstraction& abstraction_;
  smt::Solver& solver_;
  std::vector<Expr> facts_;
  const std::vector<Expr>& formulas_;
  const Visitor& visit_;
  std::vector<bool> values_;
  std::vector<size_t> quantified_, plain_;
};

}  // namespace

bool for_each_valuation(Abstraction& abstraction, smt::Solver& solver, std::vector<Expr> facts,
                        const std::vector<Expr>& formulas, const Visitor& visit) {
  return Valuations(abstraction, solver, std::move(facts), formulas, visit).run();
}

}  // namespace predicant::engines::state_graph

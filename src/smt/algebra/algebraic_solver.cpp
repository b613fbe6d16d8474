#include "smt/algebra/algebraic_solver.h"

#include <algorithm>

#include "smt/algebra/lemmas.h"
#include "smt/alternating.h"
#include "smt/deadline.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using std::chrono::milliseconds;

class AlgebraicSolver final : public Solver {
 public:
  explicit AlgebraicSolver(Effort effort) : effort_(effort) {}

  void add(Expr formula) override {
    assertions_.push_back(linear_form(formula));
    linear_->add(assertions_.back());
    original_->add(formula);
  }

  void observe(Expr formula) override {
    linear_->observe(linear_form(formula));
    original_->observe(formula);
  }

  Answer check(std::span<const Expr> assumptions) override {
    assumptions_.assign(assumptions.begin(), assumptions.end());
    std::vector<Expr> assumed;
    for (const Expr assumption : assumptions) assumed.push_back(linear_form(assumption));
    used_original_ = false;
    is_exact_ = linearisation_.replaced().empty();
    if (is_exact_) {
      linear_->set_time_limit(limit_);
      return linear_->check(assumed);
    }
    const Answer answer = refine(assumed);
    if (answer == Answer::Unsat || is_exact_ || effort_ != Effort::Exact) return answer;
    used_original_ = is_exact_ = true;
    original_->set_time_limit(limit_);
    return original_->check(assumptions);
  }

  std::vector<Expr> core() override {
    if (used_original_) return original_->core();
    const std::vector<Expr> needed = linear_->core();
    std::vector<Expr> originals = assumptions_;
    std::erase_if(originals, [&](Expr one) { return std::ranges::count(needed, linearisation_(one)) == 0; });
    return originals;
  }

  ir::Valuation model() override {
    if (used_original_) return original_->model();
    ir::Valuation values = linear_->model();
    for (const auto& [node, linear] : linearisation_.replaced()) values.set(node, values(linear));
    return values;
  }

  bool holds(Expr formula) override {
    return used_original_ ? original_->holds(formula) : linear_->holds(linearisation_(formula));
  }
  bool exact() const override { return is_exact_; }
  void set_time_limit(milliseconds limit) override { limit_ = limit; }

 private:
  Expr linear_form(Expr formula) {
    const Expr linear = linearisation_(formula);
    for (const Expr fact : linearisation_.take_facts()) linear_->add(fact);
    return linear;
  }

  bool is_real(ir::Valuation& model) const {
    return std::ranges::all_of(linearisation_.replaced(),
                               [&](const auto& pair) { return model(pair.first) == model(pair.second); });
  }

  Answer refine(const std::vector<Expr>& assumed) {
    constexpr milliseconds limit_before_exact{3000};
    const bool has_fallback = effort_ == Effort::Exact;
    const milliseconds limit = has_fallback && limit_.count() == 0 ? limit_before_exact : limit_;
    unsigned tangent_rounds = has_fallback ? 24 : 8;
    Deadline deadline(limit);
    linear_->set_time_limit(limit);
    std::vector<Expr> formulas = assertions_;
    formulas.insert(formulas.end(), assumed.begin(), assumed.end());
    for (;;) {
      const Answer answer = linear_->check(assumed);
      if (answer != Answer::Sat) return answer;
      ir::Valuation model = linear_->model();
      is_exact_ = is_real(model);
      if (is_exact_ || effort_ == Effort::None || deadline.passed()) return answer;
      std::vector<Expr> lemmas = algebraic_lemmas(linearisation_, formulas, model);
      if (lemmas.empty() && tangent_rounds-- > 0) lemmas = tangent_lemmas(linearisation_, model);
      if (lemmas.empty()) return answer;
      for (const Expr lemma : lemmas) linear_->add(lemma);
    }
  }

  Effort effort_;
  Linearisation linearisation_;
  std::unique_ptr<Solver> linear_ = make_alternating_solver();
  std::unique_ptr<Solver> original_ = make_alternating_solver();
  std::vector<Expr> assertions_;  ///< In linear form.
  std::vector<Expr> assumptions_;
  milliseconds limit_{0};
  bool used_original_ = false;
  bool is_exact_ = true;
};

}  // namespace

std::unique_ptr<Solver> make_algebraic_solver(Effort effort) {
  return std::make_unique<AlgebraicSolver>(effort);
}

}  // namespace predicant::smt

#include "smt/alternating.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Op;
using std::chrono::milliseconds;

/// Circuits are better at control flow and at bits, integers at relations between numbers.
Encoding likely_best(std::span<const Expr> formulas) {
  constexpr size_t most_nodes_per_relation = 150;
  const std::vector<Expr> nodes = ir::nodes_of(formulas);
  size_t relations = 0;
  for (const Expr node : nodes) {
    if (node.op() >= Op::BitAnd && node.op() <= Op::FloatToInt) return Encoding::Sat;
    if (node.is(Op::Multiply) || (node.is(Op::Sum) && node.operands().size() > 1)) ++relations;
  }
  return relations * most_nodes_per_relation > nodes.size() ? Encoding::Integers : Encoding::Sat;
}

class AlternatingSolver final : public Solver {
 public:
  explicit AlternatingSolver(std::optional<Encoding> first) : first_(first) {}

  void add(Expr formula) override { assertions_.push_back(formula); }
  void observe(Expr formula) override {
    if (is_observed_.insert(formula).second) observed_.push_back(formula);
  }

  Answer check(std::span<const Expr> assumptions) override {
    answered_by_ = nullptr;
    if (std::ranges::any_of(assumptions, &Expr::is_false)) return Answer::Unsat;
    if (!first_) first_ = guess(assumptions);
    std::array<bool, 2> gave_up{};
    milliseconds spent{0};
    size_t turn = *first_ == Encoding::Integers ? 0 : 1;
    for (milliseconds slice = slice_; !gave_up[0] || !gave_up[1]; turn = 1 - turn, slice = slice * 3 / 2) {
      if (gave_up[turn]) continue;
      milliseconds allowed = gave_up[1 - turn] ? milliseconds(0) : slice;
      if (limit_.count() > 0) {
        if (spent >= limit_) break;
        allowed = allowed.count() > 0 ? std::min(allowed, limit_ - spent) : limit_ - spent;
      }
      Solver& solver = catch_up(backends_[turn]);
      solver.set_time_limit(allowed);
      const auto began = std::chrono::steady_clock::now();
      const Answer answer = solver.check(assumptions);
      const auto taken = std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now() - began);
      if (answer == Answer::Unsat || (answer == Answer::Sat && solver.exact())) {
        first_ = backends_[turn].encoding;
        slice_ = std::max(first_slice, std::min(slice, 4 * taken));
        answered_by_ = &solver;
        return answer;
      }
      gave_up[turn] = answer == Answer::Sat || allowed.count() == 0 || 2 * taken < allowed;
      spent += allowed.count() > 0 ? std::min(taken, allowed) : taken;
    }
    return Answer::Unknown;
  }

  std::vector<Expr> core() override {
    return answered_by_ != nullptr ? answered_by_->core() : std::vector{ir::boolean(false)};
  }
  ir::Valuation model() override { return answered_by_->model(); }
  bool holds(Expr formula) override { return answered_by_->holds(formula); }
  bool exact() const override { return true; }
  void set_time_limit(milliseconds limit) override { limit_ = limit; }

 private:
  static constexpr milliseconds first_slice{100};

  struct Backend {
    Encoding encoding;
    std::unique_ptr<Solver> solver;
    size_t asserted = 0, observed = 0;
  };

  Encoding guess(std::span<const Expr> assumptions) const {
    std::vector<Expr> formulas = assertions_;
    formulas.insert(formulas.end(), observed_.begin(), observed_.end());
    formulas.insert(formulas.end(), assumptions.begin(), assumptions.end());
    return likely_best(formulas);
  }

  Solver& catch_up(Backend& backend) {
    if (!backend.solver) backend.solver = make_solver(backend.encoding);
    while (backend.asserted < assertions_.size()) backend.solver->add(assertions_[backend.asserted++]);
    while (backend.observed < observed_.size()) backend.solver->observe(observed_[backend.observed++]);
    return *backend.solver;
  }

  std::array<Backend, 2> backends_{{{Encoding::Integers}, {Encoding::Sat}}};
  std::optional<Encoding> first_;
  Solver* answered_by_ = nullptr;
  std::vector<Expr> assertions_, observed_;
  std::unordered_set<Expr> is_observed_;
  milliseconds slice_ = first_slice;
  milliseconds limit_{0};
};

}  // namespace

std::unique_ptr<Solver> make_alternating_solver(std::optional<Encoding> first) {
  return std::make_unique<AlternatingSolver>(first);
}

}  // namespace predicant::smt

// Encoding::Sat. A formula without heavy arithmetic goes straight to the circuits. On any other, they take
// turns with a search over boxes, and the one that answered last gets the longer turns. No circuit is built
// before its first turn.
#include <optional>
#include <utility>

#include "ir/walk.h"
#include "smt/backends.h"
#include "smt/boxes/box_search.h"
#include "smt/demand.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Op;
using std::chrono::milliseconds;

constexpr milliseconds first_turn{30};
constexpr size_t gates_built_per_millisecond = 2000;

/// Roughly, the gates of an operator that is heavy, and 0 for any other.
size_t heavy_gates(Expr node) {
  const auto width = [&](size_t operand) { return std::min<size_t>(width_of(node[operand]), 128); };
  const size_t float_bits = node.type().bits;
  switch (node.op()) {
    case Op::Multiply: return 3 * width(0) * width(1);
    case Op::Divide:
    case Op::Remainder: return node[1].is_constant() ? 0 : 3 * width(0) * width(1);
    case Op::FloatAdd: return 40 * float_bits;
    case Op::FloatMultiply:
    case Op::FloatDivide:
    case Op::FloatSqrt: return 2 * float_bits * float_bits;
    default: return 0;
  }
}

class CircuitsAndBoxes final : public Solver {
 public:
  void add(Expr formula) override {
    weigh(formula);
    assertions_.push_back(formula);
  }

  Answer check(std::span<const Expr> assumptions) override {
    count_query();
    assumptions_.assign(assumptions.begin(), assumptions.end());
    for (const Expr assumption : assumptions) weigh(assumption);
    boxes_.reset();
    box_model_.reset();
    time_left_ = time_limit_.count() == 0 ? milliseconds::max() : time_limit_;
    return is_heavy_ ? alternate() : run_circuits(time_left_);
  }

  std::vector<Expr> core() override {
    if (!boxes_answered_) return circuits_->core();
    std::vector<Expr> needed;
    for (size_t i = 0; i < assumptions_.size(); ++i) {
      if (boxes_->needs(assertions_.size() + i)) needed.push_back(assumptions_[i]);
    }
    return needed;
  }

  ir::Valuation model() override { return boxes_answered_ ? boxes_->model() : circuits_->model(); }

  void observe(Expr formula) override { unobserved_.push_back(formula); }

  bool holds(Expr formula) override {
    if (!boxes_answered_) return circuits_->holds(formula);
    if (!box_model_) box_model_ = boxes_->model();
    return box_model_->holds(formula);
  }

  bool exact() const override { return circuits_->exact(); }
  void set_time_limit(milliseconds limit) override { time_limit_ = limit; }

 private:
  void weigh(Expr formula) {
    if (weighed_.size() <= formula.id()) weighed_.resize(formula.id() + 1);
    ir::post_order(
        formula, [&](Expr node) { return static_cast<bool>(weighed_[node.id()]); },
        [&](Expr node) {
          weighed_[node.id()] = true;
          unbuilt_gates_ += heavy_gates(node);
        });
    is_heavy_ = is_heavy_ || unbuilt_gates_ > 0;
  }

  Answer alternate() {
    const milliseconds building(unbuilt_gates_ / gates_built_per_millisecond);
    const bool favours_boxes = boxes_answered_;
    Answer answer = run_boxes(favours_boxes ? 4 * building + first_turn : building / 2);
    for (milliseconds turn = first_turn; answer == Answer::Unknown && time_left_.count() > 0;
         turn += turn / 2) {
      const bool is_last = !circuits_->exact() || (boxes_ && boxes_->is_stuck());
      answer = run_circuits(is_last ? time_left_ : turn);
      if (answer == Answer::Unknown) answer = run_boxes(favours_boxes ? 2 * turn : turn / 2);
      if (is_last) break;
    }
    return answer;
  }

  milliseconds take_time(milliseconds wanted) {
    wanted = std::min(wanted, time_left_);
    time_left_ -= wanted;
    return wanted;
  }

  Answer run_boxes(milliseconds turn) {
    if (turn.count() == 0 || time_left_.count() == 0) return Answer::Unknown;
    if (!boxes_) {
      std::vector<Expr> formulas = assertions_;
      formulas.insert(formulas.end(), assumptions_.begin(), assumptions_.end());
      boxes_.emplace(formulas);
    }
    const Answer answer = boxes_->run(Deadline(std::min(turn, time_left_)));
    if (!boxes_->is_stuck()) take_time(turn);
    if (answer != Answer::Unknown) boxes_answered_ = true;
    return answer;
  }

  Answer run_circuits(milliseconds turn) {
    for (; added_ < assertions_.size(); ++added_) circuits_->add(assertions_[added_]);
    for (const Expr formula : std::exchange(unobserved_, {})) circuits_->observe(formula);
    unbuilt_gates_ = 0;
    const bool is_endless = turn == time_left_ && time_limit_.count() == 0;
    turn = take_time(turn);
    circuits_->set_time_limit(is_endless ? milliseconds(0) : turn);
    const Answer answer = circuits_->check(assumptions_);
    if (answer != Answer::Unknown) boxes_answered_ = false;
    return answer;
  }

  std::unique_ptr<Solver> circuits_ = make_circuit_solver();
  std::vector<Expr> assertions_;
  size_t added_ = 0;  // the assertions that the circuits have
  std::vector<Expr> unobserved_;
  std::vector<Expr> assumptions_;
  std::vector<bool> weighed_;  // by id
  size_t unbuilt_gates_ = 0;
  bool is_heavy_ = false;
  std::optional<BoxSearch> boxes_;
  std::optional<ir::Valuation> box_model_;
  bool boxes_answered_ = false;  // the last query that was answered
  milliseconds time_limit_{0};
  milliseconds time_left_{0};
};

}  // namespace

std::unique_ptr<Solver> make_circuits_and_boxes_solver() {
  return std::make_unique<CircuitsAndBoxes>();
}

}  // namespace predicant::smt

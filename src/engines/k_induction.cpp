#include "engines/k_induction.h"

#include <ctime>

#include "check/induction.h"
#include "encode/inductive_unroller.h"
#include "engines/bmc.h"
#include "engines/conclusion.h"
#include "engines/guessing/guesser.h"
#include "ir/build.h"

namespace predicant::engines {
namespace {

using check::Verdict;
using std::chrono::milliseconds;

milliseconds cpu_time() {
  return milliseconds(std::clock() / (CLOCKS_PER_SEC / 1000));
}

/// Takes turns between stronger invariants and deeper inductions.
class Prover {
 public:
  explicit Prover(const Task& task)
      : task_(task),
        graph_(task.program, encode::Granularity::Loops),
        most_depth_(task.options.unwind.value_or(deepest)),
        may_induct_(encode::InductiveUnroller(task.program).applies() && !check::branches_on_cells(task.program)) {}

  bool is_exhausted() const { return guesser_ && !guesser_->has_rounds_left() && !may_induct_; }

  std::optional<Verdict> take_turn() {
    if (!guesser_) {
      auto samples = collect_samples(graph_);
      if (auto* verdict = std::get_if<Verdict>(&samples)) return std::move(*verdict);
      guesser_.emplace(graph_, std::get<std::vector<Samples>>(std::move(samples)));
    }
    // Deep inductions wait for the last invariants, since each stronger set starts them again.
    const bool may_guess = guesser_->has_rounds_left();
    std::optional<Verdict> verdict =
        may_guess && (!may_induct_ || depth_ >= shallow_depths_) ? strengthen() : induct();
    task_.statistics.solver_queries = smt::query_count();
    return verdict;
  }

 private:
  static constexpr unsigned deepest = 64;

  static milliseconds limit() { return milliseconds(600) + cpu_time() / 4; }

  std::optional<Verdict> strengthen() {
    const bool is_first = shallow_depths_ == 0;
    const bool is_stronger = guesser_->strengthen(3 * limit());
    if (is_first) shallow_depths_ = 3;
    if (!guesser_->has_rounds_left()) depth_ = 0;
    if (!is_stronger && !is_first) return std::nullopt;
    std::optional<std::vector<ir::Expr>> invariants = safe_part(graph_, guesser_->facts(), limit());
    if (!invariants) return std::nullopt;
    smt::SolverPool solvers;
    // Simplifying needs solvers that are at a loss with polynomials.
    return if_true(guesser_->is_nonlinear()
                       ? check::check_proof(task_.program, proof_from(graph_, *invariants))
                       : conclude(task_, graph_, solvers, *std::move(invariants)));
  }

  std::optional<Verdict> induct() {
    constexpr unsigned counted_rounds_per_depth = 8;
    std::vector<ir::Expr> invariants;
    for (const std::vector<ir::Expr>& facts : guesser_->facts()) invariants.push_back(ir::all_of(facts));
    task_.statistics.unwinding = std::max<uint64_t>(task_.statistics.unwinding, depth_);
    check::InductionOutcome outcome = check::check_induction(
        task_.program, {depth_, counted_rounds_per_depth * depth_, proof_from(graph_, invariants)},
        guesser_->has_rounds_left() ? limit() / 2 : 2 * limit());
    if (outcome.ran_out_of_time && guesser_->has_rounds_left()) {
      shallow_depths_ = depth_;
    } else if (depth_ >= most_depth_) {
      may_induct_ = false;
    } else if (!outcome.ran_out_of_time || ++retries_ % 2 == 0) {
      depth_ = std::min(depth_ + 1 + depth_ / 4, most_depth_);
    }
    return if_true(std::move(outcome.verdict));
  }

  static std::optional<Verdict> if_true(Verdict verdict) {
    return verdict.kind == Verdict::Kind::True ? std::optional(std::move(verdict)) : std::nullopt;
  }

  const Task& task_;
  encode::BlockGraph graph_;
  std::optional<Guesser> guesser_;
  unsigned most_depth_;
  bool may_induct_;
  unsigned depth_ = 0;
  unsigned shallow_depths_ = 0;
  unsigned retries_ = 0;
};

}  // namespace

Verdict run_guess(const Task& task) {
  for (Prover prover(task); !prover.is_exhausted();) {
    if (std::optional<Verdict> verdict = prover.take_turn()) return *std::move(verdict);
  }
  return {.reason = "the guessed invariants do not exclude every error"};
}

Verdict run_k_induction(const Task& task) {
  constexpr milliseconds head_start{1000};
  const milliseconds began = cpu_time();
  milliseconds proving{0};
  Prover prover(task);
  const auto prove_until = [&](const auto& has_had_enough) -> std::optional<Verdict> {
    while (!prover.is_exhausted() && !has_had_enough()) {
      const milliseconds before = cpu_time();
      if (std::optional<Verdict> verdict = prover.take_turn()) return verdict;
      proving += cpu_time() - before;
    }
    return std::nullopt;
  };
  // One question about an unrolling can take any time, so the prover goes first.
  if (std::optional<Verdict> verdict = prove_until([&] { return proving > head_start; }))
    return *std::move(verdict);
  const Verdict bounded = run_bmc_with(
      task, [&] { return prove_until([&] { return proving > head_start + (cpu_time() - began) / 4; }); });
  if (bounded.kind != Verdict::Kind::Unknown || bounded.reaches_unsupported) return bounded;
  return prove_until([] { return false; }).value_or(bounded);
}

}  // namespace predicant::engines

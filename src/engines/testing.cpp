#include "engines/testing.h"

#include <algorithm>

#include "check/interpreter.h"
#include "engines/guessing/solved_runs.h"
#include "engines/guessing/tester.h"

namespace predicant::engines {
namespace {

/// Goes on until `patience` steps, and as many as came before them, have covered nothing new.
std::optional<check::Verdict> test_randomly(Tester& tester, uint64_t patience) {
  const uint64_t began = tester.work();
  for (uint64_t last = began; tester.work() < last + patience + (last - began);) {
    if (std::optional<check::Verdict> verdict = tester.try_random()) return verdict;
    last = std::max(last, tester.work_at_last_discovery());
  }
  return std::nullopt;
}

}  // namespace

check::Verdict run_testing(const Task& task) {
  constexpr uint64_t first_patience = 100'000;
  constexpr uint64_t patience_per_edge = 2'000, least_patience = 1'000'000, most_patience = 30'000'000;
  constexpr uint64_t longest_solved_run = 20'000'000;

  check::ForcedRun forced = check::follow_forced_run(task.program);
  if (forced.verdict.kind != check::Verdict::Kind::Unknown || forced.verdict.reaches_unsupported)
    return std::move(forced.verdict);
  Tester tester(task.program, forced.steps);
  std::optional<check::Verdict> verdict = test_randomly(tester, first_patience);
  if (!verdict) {
    encode::BlockGraph graph(task.program, encode::Granularity::Loops);
    const uint64_t last_work = tester.work() + 2 * longest_solved_run;
    solve_for_runs(graph, std::chrono::milliseconds(400), [&](const check::Run& run) {
      verdict = tester.try_run(run, longest_solved_run);
      return !verdict && tester.work() < last_work;
    });
  }
  if (!verdict) {
    verdict = test_randomly(
        tester, std::clamp(patience_per_edge * tester.edge_count(), least_patience, most_patience));
  }
  return verdict.value_or(check::Verdict{.reason = "no test run failed"});
}

}  // namespace predicant::engines

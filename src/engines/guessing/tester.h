#pragma once

#include <functional>
#include <optional>
#include <unordered_set>

#include "check/machine/accelerator.h"
#include "check/run.h"
#include "engines/guessing/random_values.h"

namespace predicant::engines {

/// Runs the program on random choices. Those that take an edge more often than any before are kept and
/// varied, as in a coverage-guided fuzzer. In a loop that reads inputs, a new path from one input to the next
/// is a sign of a new state, and later runs go on from there. The same calls always make the same runs.
class Tester : private check::Choices {
 public:
  /// Sees the machine after each step.
  using Observer = std::function<void(check::Machine&)>;

  /// Each run may take some steps more than `forced_steps`.
  Tester(const ir::Program& program, uint64_t forced_steps);

  /// Each gives the checker's verdict on the run if that is False, or if the run reaches an unsupported
  /// construct.
  std::optional<check::Verdict> try_random(bool small = false);
  /// Makes the choices of `run`, and random ones where it has none.
  std::optional<check::Verdict> try_run(const check::Run& run, uint64_t most_steps);

  void observe(Observer observer) { observer_ = std::move(observer); }
  /// In steps, over all runs.
  uint64_t work() const { return work_; }
  uint64_t work_at_last_discovery() const { return work_at_last_discovery_; }
  size_t edge_count() const { return hits_.size(); }

 private:
  /// A choice that a run made: a scalar, an array, or a cell of the array that was drawn at `array`.
  struct Draw {
    Request request;
    ir::Integer value, index;
    std::optional<size_t> array;
  };
  using Tape = std::vector<ir::Integer>;
  /// Choices that led somewhere new.
  struct Seed {
    Tape tape;
    uint64_t steps = 0;  ///< That they took.
    uint64_t work = 0;   ///< Spent on its offspring.
  };

  ir::Integer scalar(const Request& request) override;
  Cells cells(const Request& request) override;
  const check::Run::Value* guided(const Request& request);
  ir::Integer draw(Draw choice, const ir::Integer* wanted);

  void note_path(const Request& request);
  size_t neglected(const std::vector<Seed>& seeds);
  Tape mutated(Tape tape);
  void execute(Tape tape, uint64_t most_steps);
  std::optional<check::Verdict> assess();
  bool covers_more();
  Tape last_tape() const;
  check::Run last_run() const;
  check::Run shortened_run();

  const ir::Program& program_;
  RandomValues values_;
  check::Machine machine_;
  check::Accelerator accelerator_;
  Observer observer_;
  uint64_t forced_steps_;

  Tape tape_;                          ///< The first choices of this run.
  const check::Run* guide_ = nullptr;  ///< Instead of a tape.
  std::map<ir::Site, size_t> guided_;
  bool pads_with_zeros_ = false;
  std::vector<Draw> draws_;

  std::vector<size_t> first_edge_;  ///< By function. A location counts as two edges.
  std::vector<uint32_t> hits_;
  std::vector<uint32_t> magnitudes_;  ///< For each edge, a bit for each power of two that its hits have had.
  std::vector<size_t> touched_;
  std::vector<Seed> corpus_;

  uint64_t path_ = 0;  ///< A hash of the edges since the last choice.
  uint64_t steps_at_last_draw_ = 0;
  std::unordered_set<uint64_t> paths_;
  std::vector<Seed> frontier_;  ///< Each ends after a new path.
  uint64_t fresh_work_ = 0, frontier_work_ = 0;
  uint64_t work_ = 0, work_at_last_discovery_ = 0;
  uint64_t cut_runs_ = 0;
};

}  // namespace predicant::engines

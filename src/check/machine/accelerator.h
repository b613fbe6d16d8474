// Skips rounds of a counting loop. The values after k rounds are guessed to be `now + k * stride`, and one
// round is executed symbolically, with k a symbol of n bits. If the bounds of k alone decide every branch,
// and the round ends at its head with the values for k + 1, then by induction the guess holds after 2^n
// rounds.
#pragma once

#include <set>

#include "check/machine/machine.h"
#include "encode/blocks.h"

namespace predicant::check {

class Accelerator {
 public:
  Accelerator(const ir::Program& program, Machine& machine) : program_(program), machine_(machine) {}

  /// Call it whenever the machine restarts.
  void restart();
  /// Call it after each step. Returns how many steps it has made the machine skip.
  uint64_t after_step() { return machine_.steps() < watch_from_ ? 0 : watch(); }

 private:
  using Values = std::map<ir::Expr, ir::Integer>;
  static constexpr uint64_t first_pause = 1 << 14;

  /// The round that is being watched, to learn which variables it uses and how long it is.
  struct Round {
    ir::Site head;
    uint64_t began = 0;
    std::set<ir::Site> sites;
  };

  uint64_t watch();
  void pause(uint64_t steps);
  std::optional<Values> current_values();
  /// The base 2 logarithm of the rounds skipped, or 0.
  unsigned skip_rounds();
  /// The values after one round, if all runs from `before` make that round without a choice.
  std::optional<encode::Store> after_round(const encode::Store& before);
  bool progresses(const Values& start, const Values& strides, unsigned bits);

  const ir::Program& program_;
  Machine& machine_;
  std::optional<encode::Blocks> blocks_;
  std::map<unsigned, ir::Expr> counters_;  ///< By width.
  std::optional<Round> round_;
  uint64_t pause_ = first_pause;
  uint64_t watch_from_ = first_pause;
};

}  // namespace predicant::check

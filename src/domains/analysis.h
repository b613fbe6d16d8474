// A configurable program analysis (Beyer, Henzinger and Théoduloz, 2007): all that the reachability algorithm
// knows of a domain. An analysis need not be right, since the checker confirms what it finds.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "encode/blocks.h"

namespace predicant::domains {

/// A set of program states. Each analysis derives its own kind, and gets only those back.
struct State {
  virtual ~State() = default;
};
using StatePtr = std::shared_ptr<const State>;

class Analysis {
 public:
  virtual ~Analysis() = default;

  /// All states.
  virtual StatePtr initial() = 0;
  /// The successors of `state` in the runs that satisfy `assumption`, a formula like the step's guard.
  virtual std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                         ir::Expr assumption) = 0;
  /// Brings a successor to the precision of its point. It may leave out what `reached` has already, and is
  /// null if nothing remains.
  virtual StatePtr adjust(StatePtr state, encode::PointId /*point*/, std::span<const StatePtr> /*reached*/) {
    return state;
  }
  /// A state that covers both and takes the place of `reached`, or null to keep them apart.
  virtual StatePtr merge(const StatePtr& /*state*/, const StatePtr& /*reached*/, encode::PointId /*point*/) {
    return nullptr;
  }
  /// Whether `state` adds nothing to what has been reached at its point.
  virtual bool stop(const StatePtr& state, std::span<const StatePtr> reached) {
    return std::ranges::any_of(reached, [&](const StatePtr& other) { return covers(*other, *state); });
  }
  /// Of many states at a point, only those with the same number are compared by merge() and stop().
  virtual size_t partition(const State& /*state*/) { return 0; }
  /// States with the same number, other than 0, behave much alike. The first of each are explored first.
  virtual size_t family(const State& /*state*/) { return 0; }

  /// The order of the lattice.
  virtual bool covers(const State& larger, const State& smaller) = 0;
  /// A least state that covers both, or null if the analysis would rather keep them apart.
  virtual StatePtr join(const StatePtr& a, const StatePtr& b) {
    if (covers(*a, *b)) return a;
    return covers(*b, *a) ? b : nullptr;
  }
  /// Whether merge() can go beyond join(), so that narrowing has something to take back.
  virtual bool widens() const { return false; }
  /// What an adjusted state stands for, over the program's variables.
  virtual ir::Expr formula(const State& state) = 0;

  /// Whether refine() can ever do something.
  virtual bool is_refinable() const { return false; }
  /// Raises the precision so that states at the point can express `fact`. False if it stays as it was.
  virtual bool refine(encode::PointId /*point*/, ir::Expr /*fact*/) { return false; }
};

}  // namespace predicant::domains

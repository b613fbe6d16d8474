#pragma once

#include <algorithm>
#include <list>

#include "smt/alternating.h"

namespace predicant::smt {

/// A solver for each subject, such as a block, so that its formulas are translated once and no query drags
/// along those of other subjects. Users may assert only what is valid, or guarded by a symbol of their own.
class SolverPool {
 public:
  std::shared_ptr<Solver> operator[](uint32_t subject) {
    const auto found = std::ranges::find(recent_, subject, &Entry::subject);
    if (found == recent_.end()) {
      recent_.push_front({subject, make_alternating_solver()});
    } else {
      recent_.splice(recent_.begin(), recent_, found);
    }
    if (recent_.size() > most_solvers) recent_.pop_back();
    Entry& entry = recent_.front();
    if (++entry.uses % most_uses == 0) entry.solver = make_alternating_solver();
    entry.solver->set_time_limit({});
    return entry.solver;
  }

 private:
  static constexpr size_t most_solvers = 48;
  /// What earlier queries leave behind slows the later ones.
  static constexpr unsigned most_uses = 200;

  struct Entry {
    uint32_t subject;
    std::shared_ptr<Solver> solver;
    unsigned uses = 0;
  };

  std::list<Entry> recent_;
};

}  // namespace predicant::smt

#pragma once

#include <vector>

#include "analysis/call_graph.h"

namespace predicant::transform::memory {

/// Which statements may run more than once in a run, for a program without indirect calls.
class Repetition {
 public:
  explicit Repetition(const ir::Program& program);

  bool repeats(ir::Site site) const {
    return called_again_[site.function] || in_loop_[site.function][site.location];
  }
  bool is_recursive(ir::FunctionId function) const { return calls_.is_recursive(function); }
  /// The place in the user's code from which a function is called; one of them if there are several.
  const ir::Position& called_from(ir::FunctionId function) const { return called_from_[function]; }

 private:
  analysis::CallGraph calls_;
  std::vector<bool> called_again_;
  std::vector<std::vector<bool>> in_loop_;
  std::vector<ir::Position> called_from_;
};

}  // namespace predicant::transform::memory

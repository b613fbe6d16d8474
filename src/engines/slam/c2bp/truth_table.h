#pragma once

#include <array>
#include <vector>

#include "engines/slam/c2bp/cubes.h"

namespace predicant::engines::slam::c2bp {

/// Combinations of truth values that some candidates and a goal can have together.
class TruthTable {
 public:
  explicit TruthTable(size_t candidates);

  /// `holding` has a bit for each candidate.
  void add_row(uint64_t holding, bool goal_value);
  bool has_row(Cube cube, bool goal_value) const;

  /// Adds every possible row without a solver, if the formulas only compare a few unrelated terms with
  /// constants, as those about flags and states do. Returns whether it did.
  bool fill_completely(const std::vector<ir::Expr>& candidates, ir::Expr goal);

 private:
  /// Up to 64 rows by columns, so that a cube is tested on all at once.
  struct Block {
    uint64_t rows = 0;
    std::vector<uint64_t> holding;
  };

  size_t candidates_;
  std::array<std::vector<Block>, 2> blocks_;  ///< By the value of the goal.
};

}  // namespace predicant::engines::slam::c2bp

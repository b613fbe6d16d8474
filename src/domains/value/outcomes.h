#pragma once

#include <vector>

#include "domains/box.h"
#include "domains/landmarks.h"

namespace predicant::domains {

/// What remains of a block once the known values are put in.
struct Residue {
  ir::Expr guard;
  std::vector<ir::Expr> targets;  ///< Variables at the end of the block.
  std::vector<ir::Expr> values;   ///< Of the targets.

  /// The guard and the values.
  std::vector<ir::Expr> roots() const;
};

/// Boxes over the targets that hold every way in which the block can end when it starts in `inputs`.
std::vector<Box> outcomes_of(const Residue& residue, const Box& inputs, Landmarks& landmarks);

}  // namespace predicant::domains

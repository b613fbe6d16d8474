#pragma once

#include <optional>
#include <vector>

#include "domains/box.h"
#include "domains/numeric/packs.h"
#include "encode/store.h"
#include "ir/linear.h"

namespace predicant::domains {

/// What intervals and octagons can say about one path through a block. A term that is not linear counts as a
/// variable, with the bounds that interval arithmetic gives it.
class PathBounds {
 public:
  /// Of the literals, it uses the equations and inequalities.
  PathBounds(Box before, const std::vector<ir::Expr>& literals);

  /// Bounds for the variables of the packs when they take the values, and if `relational`, for the sums and
  /// differences inside each pack. Nothing if the path cannot be taken.
  std::optional<Box> after(const std::vector<Pack>& packs, const encode::Store& values, bool relational);

 private:
  void add_interval(ir::Expr term, const ir::Bounds& bounds);
  bool propagate();
  std::vector<ir::Expr> dimensions_for(const std::vector<ir::Linear>& forms) const;
  bool relate(const Pack& pack, const encode::Store& values, BoxEvaluator& evaluator, Box& result) const;

  Box box_;
  std::vector<ir::Linear> constraints_;  ///< Each is at most 0.
};

}  // namespace predicant::domains

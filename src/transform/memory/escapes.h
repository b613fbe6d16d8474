#pragma once

#include <map>
#include <vector>

#include "analysis/points_to.h"

namespace predicant::transform::memory {

/// Whether pointers to the locals of one function may be used after their scope.
class Escapes {
 public:
  Escapes(const ir::Function& function, const analysis::PointsTo& points_to)
      : function_(function), points_to_(points_to) {}

  /// Whether a pointer into the node that exists at the location may be used from there on, here or
  /// elsewhere.
  bool is_used_from(ir::LocationId location, analysis::NodeId node);

 private:
  void index_function();

  const ir::Function& function_;
  const analysis::PointsTo& points_to_;
  std::vector<std::vector<ir::LocationId>> predecessors_;
  std::vector<size_t> ranks_;  ///< By location. No edge leads to a lower one.
  std::map<analysis::NodeId, std::vector<ir::LocationId>> uses_;
  std::map<analysis::NodeId, std::vector<bool>> leads_to_use_;
};

}  // namespace predicant::transform::memory

#pragma once

#include <vector>

#include "ir/program.h"

namespace predicant::analysis {

/// A weak topological order of a function (Bourdoncle, 1993): each edge goes forward, or back to the head of
/// a loop that holds its source. A loop is a contiguous range that starts with its head. Jumps into the
/// middle of a loop are allowed.
class LoopStructure {
 public:
  static constexpr uint32_t none = UINT32_MAX;

  explicit LoopStructure(const ir::Function& function);

  /// The locations that the entry reaches.
  const std::vector<ir::LocationId>& order() const { return order_; }
  /// The index in order(), or none.
  uint32_t rank(ir::LocationId location) const { return rank_[location]; }
  bool is_head(ir::LocationId location) const { return last_rank_[location] != none; }
  uint32_t last_rank(ir::LocationId head) const { return last_rank_[head]; }
  bool contains(ir::LocationId head, ir::LocationId location) const {
    return rank(head) <= rank(location) && rank(location) <= last_rank(head);
  }
  /// The head of the innermost loop that holds the location, or none. A head is not in its own loop here.
  ir::LocationId enclosing(ir::LocationId location) const { return enclosing_[location]; }

 private:
  void arrange(const ir::Function& function, const std::vector<ir::LocationId>& members);

  std::vector<ir::LocationId> order_;
  std::vector<uint32_t> rank_;
  std::vector<uint32_t> last_rank_;
  std::vector<ir::LocationId> enclosing_;
};

}  // namespace predicant::analysis

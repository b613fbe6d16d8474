#pragma once

#include <unordered_map>
#include <vector>

#include "encode/block_graph.h"

namespace predicant::domains {

/// Variables that one octagon relates.
using Pack = std::vector<ir::Expr>;

/// Groups the variables that meet in a statement, and then the counters of each function, up to a size.
class Packs {
 public:
  explicit Packs(encode::BlockGraph& graph);

  /// The variables as packs. A few make a single one.
  std::vector<Pack> divide(const std::vector<ir::Expr>& variables) const;

 private:
  void unite(const std::vector<ir::Expr>& variables);

  std::unordered_map<ir::Expr, size_t> pack_of_;
  std::vector<Pack> packs_;
};

}  // namespace predicant::domains

#pragma once

#include <set>
#include <unordered_map>
#include <vector>

#include "encode/block_graph.h"

namespace predicant::domains {

/// The live integers, pointers and floats at the point, in order.
std::vector<ir::Expr> live_scalars(encode::BlockGraph& graph, encode::PointId point);

/// The constants that mean something for each variable: those that it or a copy of it is compared with, and
/// those that it is given.
class Landmarks {
 public:
  using Numbers = std::set<ir::Integer>;

  explicit Landmarks(encode::BlockGraph& graph);

  /// Each c such that some comparison tells c from c + 1. The intervals between the cuts are the cells.
  const Numbers& cuts(ir::Expr variable) { return cuts_[variable]; }
  const Numbers& assigned(ir::Expr variable) { return assigned_[variable]; }
  /// The cells that the interval touches, as one interval.
  ir::Bounds cells_around(ir::Expr variable, const ir::Bounds& bounds);

 private:
  using Table = std::unordered_map<ir::Expr, Numbers>;
  using Flow = std::unordered_map<ir::Expr, std::set<ir::Expr>>;

  void note_comparison(ir::Expr atom);
  static void spread(Table& table, const Flow& flow);

  Table cuts_, assigned_;
};

}  // namespace predicant::domains

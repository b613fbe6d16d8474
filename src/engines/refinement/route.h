#pragma once

#include <memory>
#include <vector>

#include "encode/blocks.h"

namespace predicant::engines {

struct Leg;

/// A path through an engine's abstract states.
using Route = std::vector<Leg>;

struct Leg {
  const encode::Transition* step = nullptr;
  ir::Expr before, after;  ///< The abstract states at its ends.
  size_t node = 0;         ///< The engine's name for the state after it.
  /// If it steps over a recursive call: the route from the callee's entry to its exit.
  std::shared_ptr<const Route> callee;
};

/// A fact that holds in all runs of a route when they are at one of its nodes.
struct Lemma {
  size_t node = 0;
  encode::PointId point = 0;
  ir::Expr fact;
};

}  // namespace predicant::engines

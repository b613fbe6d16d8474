// Which choices a value was computed from. A set of inputs is a node in a graph of unions, so joining two
// costs one node. When a branch looks at a value, the inputs below its node are marked as mattering, and a
// marked node is as good as the empty set from then on. Each node is thus made once and visited once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ir/integer.h"

namespace predicant::check {

struct Taint {
  uint32_t inputs = 0;         ///< A node of Dependence; 0 is the empty set.
  uint32_t approximation = 0;  ///< The latest approximation that it depends on, counted from 1.
};

struct Value {
  ir::Integer number;
  Taint taint;
};

class Dependence {
 public:
  uint32_t add_input() { return add_node({}); }
  bool matters(uint32_t node) const { return marked_[node] != 0; }

  bool any_matters() const { return any_matters_; }

  Taint join(Taint a, Taint b) {
    const uint32_t approximation = std::max(a.approximation, b.approximation);
    if (matters(b.inputs) || a.inputs == b.inputs) return {a.inputs, approximation};
    return {matters(a.inputs) ? b.inputs : unite(a.inputs, b.inputs), approximation};
  }

  /// Records that the course of the run depends on a value with this taint.
  void mark(Taint taint) {
    if (!matters(taint.inputs)) mark_below(taint.inputs);
  }

 private:
  struct Node {
    uint32_t left = 0, right = 0;
  };

  uint32_t add_node(Node node);
  uint32_t unite(uint32_t a, uint32_t b);
  void mark_below(uint32_t root);

  std::vector<Node> nodes_ = {Node{}};
  std::vector<uint8_t> marked_ = {1};
  std::vector<uint32_t> pending_;
  bool any_matters_ = false;
};

}  // namespace predicant::check

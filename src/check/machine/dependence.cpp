#include "check/machine/dependence.h"

namespace predicant::check {
namespace {

/// Beyond this, inputs that meet are taken to matter, which errs on the safe side.
constexpr size_t max_nodes = size_t{1} << 23;

}  // namespace

uint32_t Dependence::add_node(Node node) {
  nodes_.push_back(node);
  marked_.push_back(0);
  return static_cast<uint32_t>(nodes_.size() - 1);
}

uint32_t Dependence::unite(uint32_t a, uint32_t b) {
  const auto [older, newer] = std::minmax(a, b);
  if (nodes_[newer].left == older || nodes_[newer].right == older) return newer;
  if (nodes_.size() < max_nodes) return add_node({a, b});
  mark_below(older);
  return newer;
}

void Dependence::mark_below(uint32_t root) {
  any_matters_ = true;
  pending_.push_back(root);
  while (!pending_.empty()) {
    const uint32_t node = pending_.back();
    pending_.pop_back();
    if (matters(node)) continue;
    marked_[node] = 1;
    pending_.push_back(nodes_[node].left);
    pending_.push_back(nodes_[node].right);
  }
}

}  // namespace predicant::check

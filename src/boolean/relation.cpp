#include "boolean/relation.h"

#include <algorithm>

namespace predicant::boolean {

using bdd::Bdd;

Relation::Relation(const std::vector<Bdd>& conjuncts, std::vector<unsigned> hidden)
    : parts_{{Bdd::constant(true), {}}} {
  constexpr size_t largest_part = 1000;
  for (const Bdd& conjunct : conjuncts) {
    if (parts_.back().formula.node_count() > largest_part) parts_.push_back({Bdd::constant(true), {}});
    parts_.back().formula &= conjunct;
  }
  for (size_t index = parts_.size() - 1; index > 0; --index) {
    const std::vector<unsigned> support = parts_[index].formula.support();
    const auto last_used_here = std::ranges::partition(
        hidden, [&](unsigned variable) { return !std::ranges::binary_search(support, variable); });
    parts_[index].hidden.assign(last_used_here.begin(), last_used_here.end());
    hidden.erase(last_used_here.begin(), last_used_here.end());
  }
  parts_.front().hidden = std::move(hidden);
}

Bdd Relation::image(Bdd set) const {
  for (const Part& part : parts_)
    set = part.hidden.empty() ? set & part.formula : set.and_exists(part.formula, part.hidden);
  return set;
}

}  // namespace predicant::boolean

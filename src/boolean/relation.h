#pragma once

#include <utility>
#include <vector>

#include "bdd/bdd.h"

namespace predicant::boolean {

using Renaming = std::vector<std::pair<unsigned, unsigned>>;

/// A conjunction that is kept in parts, since the whole may be far larger than any image under it.
class Relation {
 public:
  Relation() = default;
  /// An image forgets the variables `hidden`, each after the last part that mentions it.
  Relation(const std::vector<bdd::Bdd>& conjuncts, std::vector<unsigned> hidden);

  bdd::Bdd image(bdd::Bdd set) const;

 private:
  struct Part {
    bdd::Bdd formula;
    std::vector<unsigned> hidden;
  };
  std::vector<Part> parts_;
};

inline bdd::Bdd without(const bdd::Bdd& set, const bdd::Bdd& removed) {
  return bdd::Bdd::ite(removed, {}, set);
}

inline bdd::Bdd renamed(const bdd::Bdd& set, const Renaming& renaming) {
  return renaming.empty() ? set : set.rename(renaming);
}

}  // namespace predicant::boolean

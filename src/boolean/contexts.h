#pragma once

#include <cstddef>
#include <vector>

#include "boolean/relation.h"

namespace predicant::boolean {

/// The contexts in which a search has entered each procedure. Calls in sequence can bring exponentially many,
/// one at a time, so a procedure that has been entered anew too often is entered in all the rest at once. Its
/// summary is none the less exact, since a path edge names the state that it starts from.
class Contexts {
 public:
  explicit Contexts(size_t procedures) : known_(procedures), rounds_(procedures) {}

  /// The contexts in which to enter the procedure now, so that `wanted` are among those entered.
  bdd::Bdd admit(unsigned procedure, const bdd::Bdd& wanted) {
    bdd::Bdd& known = known_[procedure];
    bdd::Bdd fresh = without(wanted, known);
    if (!fresh.is_false() && ++rounds_[procedure] > most_rounds) {
      fresh = !known;
      is_exact_ = false;
    }
    known |= fresh;
    return fresh;
  }

  const bdd::Bdd& of(unsigned procedure) const { return known_[procedure]; }
  /// Whether runs reach all that were admitted.
  bool is_exact() const { return is_exact_; }

 private:
  static constexpr unsigned most_rounds = 8;

  std::vector<bdd::Bdd> known_;
  std::vector<unsigned> rounds_;
  bool is_exact_ = true;
};

}  // namespace predicant::boolean

// A Boolean function of predicates as a list of clauses, mirrored in a BDD, and Flanagan and Qadeer's way of
// joining it with the abstraction of a set of states.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bdd/bdd.h"

namespace predicant::engines::skolem {

class ClauseList {
 public:
  /// A clause is kept as the cube that it rules out.
  using Cube = bdd::Bdd::Cube;

  /// What the solver knows of a set of states.
  struct States {
    /// If no state satisfies the cube: some part of it of which that is true too.
    std::function<std::optional<Cube>(const Cube&)> exclude;
    /// Whether no state satisfies any of the cubes. It may say no in doubt.
    std::function<bool(const std::vector<Cube>&)> exclude_all;
  };

  /// False, over so many predicates.
  explicit ClauseList(unsigned predicates) : predicates_(predicates) {}

  const std::vector<Cube>& clauses() const { return clauses_; }
  const bdd::Bdd& function() const { return function_; }

  /// Becomes the strongest function that this one implies and that all the states satisfy. Returns whether
  /// that is weaker.
  bool join(const States& states);

 private:
  Cube some_minterm(bdd::Bdd function) const;
  Cube shrink(Cube cube, Cube needed, const States& states) const;

  unsigned predicates_;
  std::vector<Cube> clauses_{Cube{}};
  bdd::Bdd function_;
};

}  // namespace predicant::engines::skolem

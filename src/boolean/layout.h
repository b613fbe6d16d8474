#pragma once

#include <cstdint>
#include <vector>

#include "boolean/program.h"

namespace predicant::boolean {

/// What a BDD variable stands for. Locals are those of the procedure asked about.
struct Meaning {
  enum class Copy : std::uint8_t {
    Entry,    ///< Of a parameter, or of a global that the procedure may change: its value on entry.
    Current,  ///< A global that the procedure cannot change has this copy alone.
    Result,   ///< Result number `variable.index`.
  };
  Copy copy = Copy::Current;
  Variable variable;
};

/// Numbers the BDD variables. The copies of a variable are neighbours, and the n-th locals of all procedures
/// share one slot, so the count depends on the largest scope and not on the size of the program.
class Layout {
 public:
  Layout() = default;
  /// Puts variables near those that the program copies them to or compares them with.
  explicit Layout(const Program& program);

  unsigned entry(Variable variable) const { return first_copy(slot(variable)); }
  unsigned current(Variable variable) const { return entry(variable) + 1; }
  unsigned result(unsigned index) const { return first_copy(result_slot(index)) + 1; }
  /// These two occur only while an image is computed.
  unsigned next(Variable variable) const { return entry(variable) + 2; }
  unsigned argument(unsigned index) const { return entry(Variable::local(index)) + 3; }

  unsigned size() const { return copies * static_cast<unsigned>(order_.size()); }
  /// Of an entry(), a current() or a result().
  Meaning meaning(unsigned bdd_variable) const;

 private:
  class Affinities;
  static constexpr unsigned copies = 4;

  unsigned slot(Variable variable) const {
    return variable.is_global ? locals_ + results_ + variable.index : variable.index;
  }
  unsigned result_slot(unsigned index) const { return locals_ + index; }
  unsigned first_copy(unsigned slot) const { return copies * place_[slot]; }

  unsigned locals_ = 0;
  unsigned results_ = 0;
  std::vector<unsigned> order_;  ///< The slots, from the top of a BDD.
  std::vector<unsigned> place_;  ///< Its inverse.
};

}  // namespace predicant::boolean

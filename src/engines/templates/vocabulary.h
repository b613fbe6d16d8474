#pragma once

#include <set>
#include <vector>

#include "engines/templates/phrases.h"

namespace predicant::engines::templates {

/// The symbols that stand for the bound variables of derived templates.
ir::Expr first_index();
ir::Expr second_index();

/// Something that may hold for a range of indices.
struct Fact {
  enum class Shape : uint8_t {
    Scalar,  ///< no index
    Cell,    ///< the first index
    Pair,    ///< both, the first below the second
  };
  /// The cheaper kinds are tried first.
  enum class Origin : uint8_t {
    Statement,   ///< as the program has it
    Text,        ///< what the program says of one cell, or its contract of some range
    Comparison,  ///< of a cell with its neighbour, a variable or another cell
    Order,       ///< of any two cells
  };

  Shape shape = Shape::Scalar;
  Origin origin = Origin::Text;
  ir::Expr body;
  /// If `within` is set, the fact is `unless || \exists second; within && body`.
  ir::Expr within, unless;

  ir::Expr formula() const;
  bool has_exception() const { return !unless.empty() && !unless.is_false(); }
  bool operator==(const Fact& other) const {
    return body == other.body && within == other.within && unless == other.unless;
  }
};

/// The predicates for one loop head, or for the entry of a function. All of it is in scope there.
struct Vocabulary {
  Vocabulary(const ir::Program& program, const Phrases& phrases, ir::Site site);

  bool can_change(ir::Expr expr) const;

  std::set<ir::Expr> changing;     ///< What the loop writes; at an entry, everything.
  std::vector<ir::Expr> numbers;   ///< The integer variables, and how far pointers have walked.
  std::vector<ir::Expr> bounds;    ///< The terms at which, give or take one, a range may end.
  std::vector<ir::Expr> provisos;  ///< Under which a fact may hold. They may use the first index.
  std::vector<Fact> facts;
  std::vector<ir::Expr> claims;  ///< Parts of contracts, as they stand.
};

}  // namespace predicant::engines::templates

#pragma once

#include <vector>

#include "engines/templates/phrases.h"

namespace predicant::engines::templates {

/// A pointer that walks over an array. Its distance from the start takes the place of an index variable.
struct Cursor {
  ir::Expr pointer;
  Element array;
  ir::Expr distance;  ///< In elements, as C subtracts pointers.
  ir::Expr is_aligned;
};

/// Pairs each of the pointers that some view goes through with the other views of the same memory.
std::vector<Cursor> find_cursors(const std::vector<ir::Expr>& pointers, const std::vector<Element>& views);

}  // namespace predicant::engines::templates

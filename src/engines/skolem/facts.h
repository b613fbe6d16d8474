// The atoms that a program suggests, whatever the loop, with Skolem constants for the indices of cells.
#pragma once

#include <set>
#include <vector>

#include "engines/skolem/cells.h"
#include "engines/skolem/survey.h"

namespace predicant::engines::skolem {

struct Fact {
  ir::Expr atom;
  ir::Site origin;
  bool is_written_value = false;  ///< It says what a statement stores in a cell, and no test asks that.
};

/// The tests; `cell == value` for each write; for two cells of one array, also the relation of any two; and
/// what each of these says of the places from which its values were copied.
std::vector<Fact> guess_facts(const Survey& survey, const Cells& cells);

/// The variables that are indices or are compared with one.
std::set<ir::Expr> find_positions(const Survey& survey, const Cells& cells);

/// Whether it is a comparison that looks at neither an address nor the limits of a type.
bool is_modest(ir::Expr atom);

}  // namespace predicant::engines::skolem

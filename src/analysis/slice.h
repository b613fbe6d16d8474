#pragma once

#include <unordered_set>
#include <vector>

#include "ir/program.h"

namespace predicant::analysis {

/// The part of a program on which reaching an error is claimed to depend.
struct Slice {
  std::unordered_set<ir::Expr> variables;
  std::vector<std::vector<bool>> locations;  ///< By function.
};

/// The shortest way from a location to one that a slice keeps.
struct Shortcut {
  static constexpr ir::LocationId none = UINT32_MAX;

  ir::LocationId first_step = none;
  ir::LocationId end = none;  ///< The location itself if it is kept.
};

std::vector<Shortcut> find_shortcuts(const ir::Function& function, const std::vector<bool>& kept);

/// The locations that are not kept, although they decide which kept one comes next. Without any, the slice is
/// closed under weak control dependence (Danicic, Barraclough, Harman, Howroyd, Kiss and Laurence, 2011).
std::vector<ir::LocationId> find_deciders(const ir::Function& function,
                                          const std::vector<Shortcut>& shortcuts);

}  // namespace predicant::analysis

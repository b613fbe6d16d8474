#pragma once

#include <functional>
#include <set>
#include <vector>

#include "ir/program.h"

namespace predicant::transform::memory {

/// Which local variables of a function may hold an address: those that were set, and not forgotten since.
class Holders {
 public:
  using Set = std::set<ir::Expr>;

  /// Looks only at the variables that `matters` accepts.
  Holders(const ir::Function& function, std::function<bool(ir::Expr)> matters);

  const Set& before(ir::LocationId location) const { return before_[location]; }
  Set after(ir::LocationId location, const ir::Statement& statement) const;
  /// Those that count somewhere although some path has not set them. They must be null while they are unset.
  const Set& set_on_some_paths() const { return set_on_some_paths_; }

 private:
  std::function<bool(ir::Expr)> matters_;
  std::vector<Set> before_;
  Set set_on_some_paths_;
};

}  // namespace predicant::transform::memory

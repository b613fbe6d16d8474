// The checks of valid-memtrack: after each statement that destroys a pointer to a watched allocation, another
// must be left. See watches.h.
#pragma once

#include "transform/memory/holders.h"
#include "transform/memory/watches.h"

namespace predicant::transform::memory {

/// For the code of one function.
class LeakChecks {
 public:
  LeakChecks(const ir::Program& program, ir::FunctionId function, const Layout& layout,
             const Watches& watches);

  static void initialise(Code& code, const Watches& watches);
  void enter(Code& code) const;

  /// The two calls around the code of each statement. Those further down come between them.
  void before(Code& code, ir::LocationId location, const ir::Statement& statement);
  void after(Code& code, const ir::Statement& statement);
  /// The function returns, after the statement.
  void leave(Code& code);

  void allocated(Code& code, const Block& block, ir::Expr base) const;
  void freed(Code& code, const Place& place) const;
  /// Comes before the write.
  void overwrites(Code& code, const Region& region, ir::Expr address, ir::Type type);
  /// Any of the pointers that are stored in the node may be destroyed.
  void destroys(analysis::NodeId node);

 private:
  /// Whether one of the variables points to a member.
  ir::Expr is_held_by(const Watch& watch, const Holders::Set& variables) const;
  void suspect(const Watch& watch, ir::Expr condition);
  void suspect_variables(Code& code, const Holders::Set& variables, bool are_overwritten);
  void call(Code& code, const ir::Call& call);
  void check(Code& code);

  const ir::Program& program_;
  ir::FunctionId function_;
  const Layout& layout_;
  const Watches& watches_;
  Holders holders_;
  Holders::Set alive_;
  std::map<const Watch*, ir::Expr> suspicions_;  ///< When the statement destroys a pointer to a member.
  std::vector<ir::Assign> after_call_;
};

}  // namespace predicant::transform::memory

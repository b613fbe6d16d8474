// The checks of valid-memtrack: after each statement that destroys a pointer to a watched allocation, another
// must be left. See watches.h.
//
// Where that takes a search of arrays, it is too costly for a formula to repeat at each statement. But what
// is lost stays lost, so an audit now and then is enough: before a run ends, and ever more rarely while it
// goes round a loop. The statements get probes instead, so that a counterexample still ends where the pointer
// is lost.
#pragma once

#include "analysis/loops.h"
#include "transform/memory/holders.h"
#include "transform/memory/watches.h"

namespace predicant::transform::memory {

/// For the code of one function.
class LeakChecks {
 public:
  LeakChecks(ir::Program& program, ir::FunctionId function, const Layout& layout, const Watches& watches);

  static void initialise(Code& code, const Watches& watches);
  void enter(Code& code);

  /// The two calls around the code of each statement. Those further down come between them.
  void before(Code& code, ir::LocationId location, const ir::Statement& statement);
  void after(Code& code, const ir::Statement& statement);
  /// The function returns, after the statement.
  void leave(Code& code);
  bool counts_rounds_at(ir::LocationId location) const { return rounds_.contains(location); }
  /// The run goes on to the head of a loop, after the statement.
  void count_round(Code& code, ir::LocationId from, ir::LocationId head);

  /// Comes before a lowered statement, which may be a Check or an Assume.
  void may_end_run(Code& code, const ir::Statement& statement) const;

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
  /// Whether the watched allocation is alive, and no variable points to a member.
  ir::Expr is_left_to_memory(const Watch& watch) const;
  void require_holder(Code& code, const Watch& watch, ir::Expr suspicion) const;
  void check(Code& code);
  void audit(Code& code) const;

  const ir::Program& program_;
  ir::FunctionId function_;
  const Layout& layout_;
  const Watches& watches_;
  bool has_audits_;
  analysis::LoopStructure loops_;
  /// By the head of a loop: how often the run has come back to it. Empty for a loop with no way out, which
  /// has an audit in each round.
  std::map<ir::LocationId, ir::Expr> rounds_;
  Holders holders_;
  Holders::Set alive_;
  std::map<const Watch*, ir::Expr> suspicions_;  ///< When the statement destroys a pointer to a member.
  std::vector<ir::Assign> after_call_;
};

}  // namespace predicant::transform::memory

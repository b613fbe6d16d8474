// Lost allocations as a matter of reachability.
//
// A run guesses one allocation to watch. It is lost if it is alive and nothing points to it. Where
// allocations can point to one another in a cycle, the run guesses a group of them instead, which is lost if
// its members are alive and nothing outside the group points into it. So each leak is found under some guess,
// and no guess finds a false one. Each strongly connected part of the points-to graph has a watch of its own.
#pragma once

#include <set>
#include <span>

#include "analysis/call_graph.h"
#include "transform/memory/extents.h"

namespace predicant::transform::memory {

constexpr ir::Type flag = ir::Type::integer(1, false);

struct Watch {
  /// Without cycles: the start of the only member; null while there is none.
  ir::Expr watched;
  /// With cycles: by the start of an allocation, 1 for a member. What is lost is never freed, so a guess
  /// is void once a member is. Solvers find these two flags far easier than a count of the live members.
  ir::Expr group, has_member, member_was_freed;
  ir::Expr held_by_callers;       ///< 1 if a variable of a function that waits for a call points to a member.
  std::vector<ir::Expr> globals;  ///< The variables that may point to a member.
  std::vector<const Region*> regions;  ///< The memory that may.
  std::set<analysis::NodeId> nodes;
  /// Whether the program may take a pointer to a member apart and put it together again. Nothing is seen to
  /// hold the member in between.
  bool may_be_in_pieces = false;

  /// Whether to look for pointers to it means a search of arrays.
  bool is_costly() const;
};

class Watches {
 public:
  Watches(ir::Program& program, const Layout& layout, const Extents& extents);

  const std::vector<Watch>& all() const { return watches_; }
  const analysis::CallGraph& calls() const { return calls_; }
  /// The variable that says at which round of any loop the next audit is due. See leaks.h.
  ir::Expr audited_round() const { return audited_round_; }
  /// Null if the node has no heap allocations.
  const Watch* of_node(analysis::NodeId node) const;
  /// The watches whose members a value from the slot, or the variable, may point to.
  std::span<const Watch> held_by(analysis::SlotId slot, ir::Type type) const;
  std::span<const Watch> held_by(ir::Expr variable) const;
  bool may_hold(const Watch& watch, ir::Expr variable) const;

  /// Whether a value that came from the slot points to a member.
  ir::Expr points_to_member(const Watch& watch, ir::Expr value, ir::Type type, analysis::SlotId slot) const;
  ir::Expr points_to_member(const Watch& watch, ir::Expr variable) const;
  /// Whether there are members, all of them alive.
  ir::Expr is_active(const Watch& watch) const;
  /// Whether a live object that is no member points to one.
  ir::Expr is_held_in_memory(const Watch& watch) const;

 private:
  void find_components(ir::Program& program);
  ir::Expr is_member(const Watch& watch, ir::Expr base) const;
  ir::Expr is_held_at(const Watch& watch, const Region& region, ir::Expr address) const;

  const Layout& layout_;
  const Extents& extents_;
  analysis::CallGraph calls_;
  ir::Expr audited_round_;
  std::vector<Watch> watches_;
  std::map<analysis::NodeId, size_t> by_node_;
};

}  // namespace predicant::transform::memory

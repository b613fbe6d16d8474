#pragma once

#include <optional>
#include <vector>

#include "boolean/flow.h"
#include "boolean/footprint.h"
#include "boolean/layout.h"
#include "boolean/relation.h"

namespace predicant::boolean {

/// The states in which an expression can be true, and those in which it can be false.
struct Outcomes {
  bdd::Bdd can_hold, can_fail;

  const bdd::Bdd& can_be(bool value) const { return value ? can_hold : can_fail; }
};

/// What statements do to sets of path edges. A relation is built when it is first needed, and mentions only
/// the variables that its statement touches.
///
/// A *context* is a state on entry as a caller sees it: globals in current copies, and parameters in argument
/// copies. A *summary* relates contexts to the next copies of the changed globals and to the results; that of
/// a failure is a set of contexts.
class Transfers {
 public:
  explicit Transfers(const Program& source);

  /// Over an edge that does not leave a call.
  bdd::Bdd image(const Flow::Edge& edge, const bdd::Bdd& edges);
  /// Over an edge of a call, given a part of the summary of Flow::end_of_callee().
  bdd::Bdd image(const Flow::Edge& edge, const bdd::Bdd& edges, const bdd::Bdd& summary);
  /// With which the callee is entered, over its footprint, or else over all globals.
  bdd::Bdd contexts(unsigned call, const bdd::Bdd& edges, bool keeps_all_globals = false);
  /// All path edges that start in one of the contexts, reached or not.
  bdd::Bdd starting_in(unsigned procedure, const bdd::Bdd& contexts) const;
  /// The path edges at the start of the procedure.
  bdd::Bdd first_edges(unsigned procedure, const bdd::Bdd& contexts) const;
  bdd::Bdd summary(unsigned end, const bdd::Bdd& edges) const;

  /// Over current copies. A new value is the next copy if the variable is among `changed`.
  Outcomes outcomes(const Expr& expr, const std::vector<Variable>& changed = {}) const;
  const std::vector<unsigned>& entry_copies(unsigned procedure) const {
    return scopes_[procedure].entry_copies;
  }
  const std::vector<unsigned>& local_copies(unsigned procedure) const {
    return scopes_[procedure].local_copies;
  }
  size_t images() const { return images_; }

  const Program& program;
  const Flow flow;
  const Layout layout;
  const std::vector<Footprint> footprints;

 private:
  struct Scope {
    bdd::Bdd enforced;
    bdd::Bdd identity;  ///< Each entry copy equals the current one.
    std::vector<unsigned> entry_copies, local_copies;
    Renaming context_to_entry, edge_to_summary;
  };
  struct Transfer {
    Outcomes condition;
    std::vector<unsigned> overwritten;  ///< Targets that the statement does not read. They need no next copy.
    Relation relation;                  ///< For a call, it binds the arguments.
    std::vector<unsigned> arguments;    ///< Of a call.
    std::vector<unsigned> consumed;     ///< What a call forgets once it has applied a summary.
    Renaming renaming;
  };

  Scope scope_of(unsigned procedure) const;
  const Transfer& transfer(unsigned node);
  Transfer assignment(const Statement& statement) const;
  Transfer invocation(const Statement& statement) const;
  Transfer returning(const Statement& statement) const;
  bdd::Bdd takes(unsigned bdd_variable, const Expr& value) const;

  std::vector<Scope> scopes_;
  std::vector<std::optional<Transfer>> transfers_;
  size_t images_ = 0;
};

/// Without the discarded ones.
std::vector<Variable> targets_of(const Statement& statement);

}  // namespace predicant::boolean

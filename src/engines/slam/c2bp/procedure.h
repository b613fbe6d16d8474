// The abstraction of one function, edge by edge. It sees the signatures of its callees, and nothing else of
// them.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "engines/slam/abstractor.h"
#include "engines/slam/c2bp/signature.h"

namespace predicant::engines::slam::c2bp {

/// Literals that never hold together at some step. They name formulas, since variables are numbered anew.
struct ForbiddenLiteral {
  ir::Expr formula;
  bool is_after = false;
  bool value = false;

  auto operator<=>(const ForbiddenLiteral&) const = default;
};
using Forbidden = std::vector<ForbiddenLiteral>;

/// What the abstractions of all functions share.
struct Context {
  Context(const ir::Program& original, unsigned longest_cube);

  /// Symbols for what a variable is given by a havoc or a call, and for what it held before a call.
  ir::Expr next(ir::Expr variable);
  ir::Expr previous(ir::Expr variable);

  Writes writes;
  ir::Program program;
  unsigned longest_cube;
  CubeSearch search;
  Vocabulary globals{search};
  std::vector<boolean::Expr> global_clauses;  ///< That rule out contradictions among the globals.
  std::vector<Interface> interfaces;
  std::map<std::pair<ir::FunctionId, uint64_t>, std::set<Forbidden>> forbidden;  ///< By the statement's tag.
  std::unordered_map<ir::Expr, ir::Expr> next_symbols, previous_symbols;
};

uint64_t tag_of(const Origin& origin);
void collect_variables(const boolean::Expr& expr, std::set<boolean::Variable>& variables);

/// What a statement of the Boolean program does, in terms of C.
struct Transition {
  struct Update {
    ir::Expr predicate;
    Term becomes;  ///< Its weakest precondition, and the variable that gets the value of that.
  };

  std::shared_ptr<const Vocabulary> before;
  ir::Expr guard;
  std::vector<Update> updates;  ///< At a call, of the callee's parameters.
  std::vector<Term> received;   ///< After a call, its results.
};

class ProcedureAbstraction {
 public:
  ProcedureAbstraction(Context& context, ir::FunctionId id);
  ProcedureAbstraction(const ProcedureAbstraction&) = delete;
  ProcedureAbstraction& operator=(const ProcedureAbstraction&) = delete;
  ~ProcedureAbstraction() = default;

  /// What comes before the entry location.
  std::vector<boolean::Statement> prologue();
  /// Never empty.
  std::vector<boolean::Statement> statements_of(ir::LocationId source, unsigned edge);
  /// For a location with no way out.
  boolean::Statement ending(ir::LocationId location) const;
  /// All but the body and the names. Call it after the others, which find out what it must declare.
  boolean::Procedure declaration() const;

  /// For an Edge or a Resume.
  Transition transition(const Origin& origin);
  /// Whether a new global predicate or clause would change what was made so far.
  bool depends_on(ir::Expr global) const { return consulted_.contains(global); }
  bool assigns(boolean::Variable global) const { return assigned_globals_.contains(global); }

 private:
  /// The way back from a call.
  struct Return {
    std::vector<Term> saved;  ///< Global predicates, and the locals that keep their values from before it.
    std::vector<std::optional<boolean::Variable>> results;
    std::vector<boolean::Expr> clauses;  ///< That tie the results to what the caller knows.
    Transition transition;
  };

  boolean::Variable scratch(unsigned index);
  bool is_stale_after_some_call(boolean::Variable variable) const;
  Transition step(const ir::Statement& statement);
  Transition entry_into(const ir::Call& call);
  Return return_from(const ir::Call& call);
  std::vector<boolean::Statement> call(const ir::Call& call, Origin origin);
  std::vector<boolean::Expr> constraints(const Transition& transition, const Origin& origin) const;
  boolean::Statement perform(const Transition& transition, const Origin& origin,
                             std::vector<boolean::Expr> conditions = {});

  Context& context_;
  ir::FunctionId id_;
  const ir::Function& function_;
  const Interface& interface_;
  std::set<ir::FunctionId> callees_;
  std::unordered_set<ir::Expr> consulted_;
  std::set<boolean::Variable> assigned_globals_;
  std::shared_ptr<Vocabulary> vocabulary_;
  std::vector<boolean::Expr> enforced_;
  /// Clauses that may be false between a call and its Resume, when the globals are new and the locals not
  /// yet. `enforce` would lose real runs there, so each assignment checks them itself.
  std::vector<boolean::Expr> checked_;
  unsigned scratch_count_ = 0;
};

}  // namespace predicant::engines::slam::c2bp

#pragma once

#include <optional>
#include <unordered_set>

#include "encode/block_graph.h"
#include "encode/path.h"
#include "engines/refinement/path_invariants.h"
#include "smt/solver_pool.h"

namespace predicant::engines {

/// What all refinements of one search share.
struct RefinementContext {
  encode::BlockGraph& graph;
  smt::SolverPool& solvers;
  std::unordered_set<ir::Expr> counters;
  std::unordered_set<ir::Expr> familiar;  ///< The atoms of earlier lemmas.

  bool has_counter(ir::Expr expr) const;
};

/// Interpolation at one point: a fact that the path to it implies, and that excludes some bad states.
class Separator {
 public:
  /// `paths` is for queries on prefixes. `invariants` must hold after the prefixes, and are preferred to
  /// facts about a single path.
  Separator(RefinementContext& context, smt::Solver& paths, const FactsByPoint& invariants)
      : context_(context), paths_(paths), invariants_(invariants) {}

  /// `bad` is over the variables at the point and over symbols, and no run of the prefix satisfies it. Only
  /// its states that are `within` an abstract state need to go, so the fact is true if there are none.
  std::optional<ir::Expr> separate(encode::PointId point, encode::Path& prefix, ir::Expr bad,
                                   ir::Expr within);

 private:
  using Cube = std::vector<ir::Expr>;

  const std::vector<ir::Expr>& invariants() const;
  std::optional<ir::Expr> by_invariants(const Cube& cube);
  std::optional<ir::Expr> by_prefix(Cube cube, ir::Valuation& model);
  std::optional<Cube> core_of(const Cube& cube);
  std::optional<Cube> combination_of(const Cube& core, ir::Valuation& model);
  std::optional<Cube> inductive_part_of(Cube cube);
  bool is_refuted(const Cube& cube);
  bool stays_out(const Cube& cube);

  RefinementContext& context_;
  smt::Solver& paths_;
  const FactsByPoint& invariants_;
  encode::PointId point_ = 0;
  encode::Path* prefix_ = nullptr;
};

}  // namespace predicant::engines

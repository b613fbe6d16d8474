#pragma once

#include <string>

#include "domains/analysis.h"
#include "encode/block_graph.h"
#include "ir/predicate_map.h"
#include "smt/solver_pool.h"

namespace predicant::domains {

/// What a domain may use. All of it outlives the analysis.
struct Setting {
  encode::BlockGraph& graph;
  smt::SolverPool& solvers;
  const ir::PredicateMap& predicates;  ///< To start from.
  bool cartesian = false;
};

/// The names that `--cpa` takes.
std::vector<std::string> domain_names();

/// The product of the named domains.
std::unique_ptr<Analysis> make_analysis(std::span<const std::string> names, const Setting& setting);

}  // namespace predicant::domains

#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "bdd/atoms.h"
#include "encode/block_graph.h"
#include "ir/predicate_map.h"

namespace predicant::domains {

/// Predicates by their numbers in a bdd::Atoms, in increasing order.
using PredicateSet = std::shared_ptr<const std::vector<unsigned>>;

/// Which predicates are tracked where. One that refinement finds belongs to its location, in every call
/// context. Once it has been needed again and again at new locations, it is tracked wherever it is live.
class Precision {
 public:
  Precision(encode::BlockGraph& graph, bdd::Atoms& atoms, const ir::PredicateMap& given);

  /// False if it was tracked there already.
  bool add(encode::PointId point, ir::Expr predicate);
  const PredicateSet& at(encode::PointId id);

  size_t size() const { return site_counts_.size(); }
  /// With these given, each point tracks at least what it tracks now.
  ir::PredicateMap by_function() const;

 private:
  encode::BlockGraph& graph_;
  bdd::Atoms& atoms_;
  std::map<ir::FunctionId, std::set<unsigned>> given_;
  std::map<ir::Site, std::set<unsigned>> local_;
  std::set<unsigned> widespread_;
  std::map<unsigned, unsigned> site_counts_;
  std::map<ir::Site, std::map<encode::PointId, PredicateSet>> cache_;
};

}  // namespace predicant::domains

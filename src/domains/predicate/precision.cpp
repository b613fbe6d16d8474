#include "domains/predicate/precision.h"

#include <algorithm>

#include "ir/walk.h"

namespace predicant::domains {
namespace {

using ir::Expr;

constexpr unsigned sites_until_widespread = 6;

}  // namespace

Precision::Precision(encode::BlockGraph& graph, bdd::Atoms& atoms, const ir::PredicateMap& given)
    : graph_(graph), atoms_(atoms) {
  for (const auto& [function, predicates] : given) {
    for (const Expr predicate : predicates) {
      if (predicate.is_constant()) continue;
      const unsigned index = atoms_.index(ir::atom_of(predicate));
      given_[function].insert(index);
      site_counts_.try_emplace(index);
    }
  }
}

bool Precision::add(encode::PointId point, Expr predicate) {
  const unsigned index = atoms_.index(ir::atom_of(predicate));
  const ir::Site site = graph_.point(point).site;
  if (std::ranges::binary_search(*at(point), index) || !local_[site].insert(index).second) return false;
  cache_.erase(site);
  if (++site_counts_[index] == sites_until_widespread) {
    widespread_.insert(index);
    cache_.clear();
  }
  return true;
}

const PredicateSet& Precision::at(encode::PointId id) {
  const encode::Point& point = graph_.point(id);
  PredicateSet& cached = cache_[point.site][id];
  if (cached) return cached;
  std::set<unsigned> wanted;
  if (id != encode::Blocks::error) {
    wanted = local_[point.site];
    const auto add_given = [&](ir::FunctionId scope) {
      wanted.insert(given_[scope].begin(), given_[scope].end());
    };
    add_given(ir::no_function);
    add_given(point.site.function);
    for (const ir::Site call : point.calls) add_given(call.function);
    std::erase_if(wanted, [&](unsigned index) { return !graph_.is_in_scope(id, atoms_[index]); });
    for (const unsigned index : widespread_) {
      if (graph_.is_live(id, atoms_[index])) wanted.insert(index);
    }
  }
  return cached = std::make_shared<const std::vector<unsigned>>(wanted.begin(), wanted.end());
}

ir::PredicateMap Precision::by_function() const {
  std::map<ir::FunctionId, std::set<unsigned>> scopes = given_;
  for (const auto& [site, indices] : local_) {
    const bool has_a_name = !graph_.program().functions[site.function].is_model;
    for (const unsigned index : indices) {
      scopes[has_a_name && !widespread_.contains(index) ? site.function : ir::no_function].insert(index);
    }
  }
  ir::PredicateMap predicates;
  for (const auto& [scope, indices] : scopes) {
    for (const unsigned index : indices) predicates[scope].push_back(atoms_[index]);
  }
  return predicates;
}

}  // namespace predicant::domains

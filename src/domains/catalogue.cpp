#include "domains/catalogue.h"

#include <array>
#include <stdexcept>

#include "domains/bdd/bdd_analysis.h"
#include "domains/composite.h"
#include "domains/numeric/numeric_analysis.h"
#include "domains/predicate/predicate_analysis.h"
#include "domains/value/value_analysis.h"

namespace predicant::domains {
namespace {

using Made = std::unique_ptr<Analysis>;

struct Domain {
  const char* name;
  Made (*make)(const Setting&);
};

Made make_predicate_analysis(const Setting& in) {
  using Mode = PredicateAnalysis::Mode;
  return std::make_unique<PredicateAnalysis>(in.graph, in.solvers,
                                             in.cartesian ? Mode::Cartesian : Mode::Boolean, in.predicates);
}

/// The facts that refine a product are dear, so this does not wait for them to name the control variables.
Made make_value_analysis(const Setting& in) {
  auto analysis = std::make_unique<ValueAnalysis>(in.graph);
  analysis->track_determined(ValueAnalysis::Tracking::None);
  return analysis;
}

/// In the order in which a product asks them: one that splits or refutes a step cheaply saves the rest work.
constexpr std::array domains{
    Domain{"value", make_value_analysis},
    Domain{"bdd", [](const Setting& in) { return make_bdd_analysis(in.graph); }},
    Domain{"interval", [](const Setting& in) { return make_interval_analysis(in.graph, in.solvers); }},
    Domain{"octagon", [](const Setting& in) { return make_octagon_analysis(in.graph, in.solvers); }},
    Domain{"predicate", make_predicate_analysis},
};

}  // namespace

std::vector<std::string> domain_names() {
  std::vector<std::string> names(domains.size());
  std::ranges::transform(domains, names.begin(), &Domain::name);
  return names;
}

Made make_analysis(std::span<const std::string> names, const Setting& setting) {
  for (const std::string& name : names) {
    if (std::ranges::count(domains, name, &Domain::name) == 0)
      throw std::logic_error("there is no domain " + name);
  }
  std::vector<Made> parts;
  for (const Domain& domain : domains) {
    if (std::ranges::count(names, domain.name) > 0) parts.push_back(domain.make(setting));
  }
  return parts.size() == 1 ? std::move(parts.front()) : make_composite(std::move(parts));
}

}  // namespace predicant::domains

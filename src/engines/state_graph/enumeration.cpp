// The frontier is one diagram, and so one formula. Each valuation of the predicates before and after the
// command is an edge.
#include <algorithm>

#include "engines/state_graph/successors.h"
#include "ir/quantifier.h"

namespace predicant::engines::state_graph {
namespace {

using bdd::Bdd;
using ir::Expr;

class EnumeratedSuccessors final : public Successors {
 public:
  explicit EnumeratedSuccessors(Abstraction& abstraction) : abstraction_(abstraction) {}

  void expand(size_t command, const std::vector<Cube>& frontier, const Sink& sink) override {
    const Command& step = abstraction_.command(command);
    const std::vector<Expr>& before = abstraction_.before(step.source);
    std::vector<Expr> formulas = before;
    std::ranges::copy(abstraction_.after(step), std::back_inserter(formulas));

    // The quantified predicates go to the solver as facts, so states that differ in them are taken apart.
    std::map<Cube, Bdd> parts;
    std::map<Cube, size_t> indices;
    for (size_t i = 0; i < frontier.size(); ++i) {
      Cube quantified, plain;
      for (const auto& entry : frontier[i])
        (ir::is_quantified(before[entry.first]) ? quantified : plain).push_back(entry);
      parts[quantified] |= Bdd::cube(plain);
      indices[frontier[i]] = i;
    }
    const auto add_edge = [&](const std::vector<bool>& values) {
      Cube from, to;
      for (size_t i = 0; i < values.size(); ++i) {
        Cube& cube = i < before.size() ? from : to;
        cube.emplace_back(cube.size(), values[i]);
      }
      return sink(indices.at(from), to);
    };
    for (const auto& [quantified, plain] : parts) {
      std::vector<Expr> facts = abstraction_.meaning(step.source, quantified);
      facts.push_back(abstraction_.meaning(step.source, plain));
      facts.push_back(step.guard);
      if (!for_each_valuation(abstraction_, *abstraction_.solver_for(command), facts, formulas, add_edge))
        return;
    }
  }

 private:
  Abstraction& abstraction_;
};

}  // namespace

std::unique_ptr<Successors> make_enumerated_successors(Abstraction& abstraction) {
  return std::make_unique<EnumeratedSuccessors>(abstraction);
}

}  // namespace predicant::engines::state_graph

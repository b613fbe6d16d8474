#include <algorithm>

#include "engines/state_graph/implied_clauses.h"
#include "engines/state_graph/successors.h"
#include "ir/walk.h"

namespace predicant::engines::state_graph {
namespace {

using bdd::Bdd;
using ir::Expr;

class ClauseSuccessors final : public Successors {
 public:
  ClauseSuccessors(Abstraction& abstraction, unsigned longest)
      : abstraction_(abstraction), longest_(longest) {}

  void expand(size_t command, const std::vector<Cube>& frontier, const Sink& sink) override {
    const Command& step = abstraction_.command(command);
    if (!relations_.contains(command)) relations_[command] = abstract(command);
    const std::vector<unsigned> now = variables_at(step.source, false),
                                next = variables_at(step.target, true);
    for (size_t from = 0; from < frontier.size(); ++from) {
      Cube state;
      for (const auto& [predicate, value] : frontier[from]) state.emplace_back(now[predicate], value);
      std::ranges::sort(state);
      Cube chosen;
      const auto emit = [&](const Cube& to) { return sink(from, to); };
      if (!for_each_state(relations_[command].restrict(state), next, chosen, emit)) return;
    }
  }

 private:
  static bool for_each_state(const Bdd& states, const std::vector<unsigned>& variables, Cube& chosen,
                             const std::function<bool(const Cube&)>& emit) {
    if (states.is_false()) return true;
    if (chosen.size() == variables.size()) return emit(chosen);
    for (const bool value : {false, true}) {
      const Bdd rest = states.restrict({{variables[chosen.size()], value}});
      chosen.emplace_back(chosen.size(), value);
      const bool goes_on = for_each_state(rest, variables, chosen, emit);
      chosen.pop_back();
      if (!goes_on) return false;
    }
    return true;
  }

  /// A predicate has the same pair of neighbouring variables at all points, which keeps relations small.
  std::vector<unsigned> variables_at(PointId point, bool is_next) {
    std::vector<unsigned> variables;
    for (const Expr predicate : abstraction_.predicates(point))
      variables.push_back(2 * numbers_.index(predicate) + (is_next ? 1 : 0));
    return variables;
  }

  std::map<unsigned, Expr> meanings_at(PointId point) {
    const std::vector<unsigned> variables = variables_at(point, false);
    std::map<unsigned, Expr> meanings;
    for (size_t i = 0; i < variables.size(); ++i) meanings[variables[i]] = abstraction_.before(point)[i];
    return meanings;
  }

  /// The abstraction of true: how the predicates of a point depend on one another.
  const Bdd& consistent(PointId point) {
    const auto [found, is_new] = consistent_.try_emplace(point, Bdd::constant(true));
    if (is_new && !abstraction_.before(point).empty()) {
      found->second =
          implied_clauses(abstraction_, *Abstraction::solver_for(abstraction_.before(point)),
                          ir::boolean(true), meanings_at(point), found->second, longest_, std::nullopt);
    }
    return found->second;
  }

  Bdd abstract(size_t command) {
    const Command& step = abstraction_.command(command);
    const std::vector<unsigned> now = variables_at(step.source, false),
                                next = variables_at(step.target, true);
    const std::vector<Expr> after = abstraction_.after(step);
    std::map<unsigned, Expr> meanings = meanings_at(step.source);
    std::vector<Expr> goals = ir::conjuncts_of(step.guard);
    std::vector<std::pair<unsigned, unsigned>> to_next;
    Bdd evident = consistent(step.source);
    for (size_t i = 0; i < after.size(); ++i) {
      const Bdd variable = Bdd::variable(next[i]);
      to_next.emplace_back(next[i] - 1, next[i]);
      if (after[i].is_constant()) {
        evident &= after[i].is_true() ? variable : !variable;
      } else if (const auto same = abstraction_.find(step.source, after[i])) {
        evident &= !(variable ^ Bdd::variable(now[*same]));
      } else {
        meanings[next[i]] = after[i];
        goals.push_back(after[i]);
      }
    }
    evident &= consistent(step.target).rename(to_next);
    return implied_clauses(abstraction_, *abstraction_.solver_for(command), step.guard, meanings, evident,
                           longest_, goals);
  }

  Abstraction& abstraction_;
  unsigned longest_;
  bdd::Atoms numbers_;
  std::map<PointId, Bdd> consistent_;
  std::map<size_t, Bdd> relations_;
};

}  // namespace

std::unique_ptr<Successors> make_clause_successors(Abstraction& abstraction, unsigned longest_clause) {
  return std::make_unique<ClauseSuccessors>(abstraction, longest_clause);
}

}  // namespace predicant::engines::state_graph

#include "domains/bdd/bdd_analysis.h"

#include <map>

#include "domains/bdd/cell_encoding.h"

namespace predicant::domains {
namespace {

using bdd::Bdd;
using ir::Expr;

struct BddState final : State {
  explicit BddState(Bdd diagram, bool may_merge = false) : region(std::move(diagram)), is_late(may_merge) {}
  Bdd region;
  /// The first states at a point stay apart, so that the route to a shallow error is one that can be run.
  bool is_late;
};

const BddState& cast(const State& state) {
  return static_cast<const BddState&>(state);
}

/// A block as a conjunction of relations, so that a bit can be dropped after the last that reads it.
struct Relation {
  struct Part {
    Bdd assignment;
    std::vector<unsigned> last_read;
  };

  Bdd guard;
  std::vector<Part> parts;
  std::map<unsigned, size_t> last_reader;
  std::vector<std::pair<unsigned, unsigned>> next_to_current;
};

class BddAnalysis final : public Analysis {
 public:
  explicit BddAnalysis(encode::BlockGraph& graph) : graph_(graph), encoding_(graph) {}

  StatePtr initial() override { return std::make_shared<BddState>(Bdd::constant(true)); }

  std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                 Expr assumption) override {
    const Relation& relation = relation_of(step);
    Bdd image = cast(*state).region & encoding_.condition(assumption) & relation.guard;
    if (image.is_false()) return {};
    std::vector<unsigned> unread = image.support();
    std::erase_if(unread,
                  [&](unsigned bit) { return relation.last_reader.contains(bit) || keeps(step, bit); });
    image = image.exists(unread);
    for (const Relation::Part& part : relation.parts)
      image = image.and_exists(part.assignment, part.last_read);
    if (image.is_false()) return {};
    return {std::make_shared<BddState>(image.rename(relation.next_to_current))};
  }

  StatePtr adjust(StatePtr state, encode::PointId /*point*/, std::span<const StatePtr> reached) override {
    constexpr size_t most_apart = 24;
    return reached.size() < most_apart ? state : std::make_shared<BddState>(cast(*state).region, true);
  }

  StatePtr merge(const StatePtr& state, const StatePtr& reached, encode::PointId /*point*/) override {
    return cast(*reached).is_late ? join(reached, state) : nullptr;
  }

  StatePtr join(const StatePtr& a, const StatePtr& b) override {
    return std::make_shared<BddState>(cast(*a).region | cast(*b).region, cast(*a).is_late);
  }

  bool stop(const StatePtr& state, std::span<const StatePtr> reached) override {
    Bdd rest = cast(*state).region;
    for (const StatePtr& other : reached) rest = Bdd::ite(cast(*other).region, Bdd(), rest);
    return rest.is_false();
  }

  bool covers(const State& larger, const State& smaller) override {
    return cast(smaller).region.implies(cast(larger).region);
  }

  Expr formula(const State& state) override { return encoding_.formula(cast(state).region); }

 private:
  /// Whether the bit belongs to a variable that the step leaves as it is, and that is still needed.
  bool keeps(const encode::Transition& step, unsigned bit) {
    const Expr variable = encoding_.owner(bit);
    return !variable.empty() && graph_.live(step.target).contains(variable) &&
           step.values.get(variable) == variable;
  }

  const Relation& relation_of(const encode::Transition& step) {
    const auto [found, is_new] = relations_.try_emplace(&step);
    Relation& relation = found->second;
    if (!is_new) return relation;
    relation.guard = encoding_.condition(step.guard);
    std::vector<Expr> variables = live_scalars(graph_, step.target);
    for (const Expr variable : variables) encoding_.code(variable);
    std::ranges::sort(variables, {}, [&](Expr variable) { return encoding_.code(variable).first_bit; });
    for (const Expr variable : variables) {
      const Expr value = step.values.get(variable);
      if (value == variable) continue;
      const Bdd assignment = encoding_.assignment(variable, value);
      if (assignment.is_true()) continue;
      for (const unsigned bit : assignment.support()) relation.last_reader[bit] = relation.parts.size();
      const CellEncoding::Code& code = encoding_.code(variable);
      for (unsigned i = 0; i < code.width; ++i) {
        relation.last_reader.erase(code.bit(i, true));
        relation.next_to_current.emplace_back(code.bit(i, true), code.bit(i, false));
      }
      relation.parts.push_back({assignment});
    }
    for (const auto& [bit, part] : relation.last_reader) {
      if (!keeps(step, bit)) relation.parts[part].last_read.push_back(bit);
    }
    return relation;
  }

  encode::BlockGraph& graph_;
  CellEncoding encoding_;
  std::map<const encode::Transition*, Relation> relations_;
};

}  // namespace

std::unique_ptr<Analysis> make_bdd_analysis(encode::BlockGraph& graph) {
  return std::make_unique<BddAnalysis>(graph);
}

}  // namespace predicant::domains

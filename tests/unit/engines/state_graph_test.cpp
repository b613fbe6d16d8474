#include "engines/state_graph/state_graph.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "ir/evaluate.h"
#include "support/program_writer.h"

namespace predicant::engines::state_graph {
namespace {

using ir::Expr;
using ir::number;

constexpr ir::Type small = ir::Type::integer(2, false);
constexpr int value_count = 4;
constexpr size_t variable_count = 3;
constexpr unsigned seeds = 16;

using Values = std::array<int64_t, variable_count>;
using Move = std::pair<Cube, Cube>;

/// A loop around a choice of guarded assignments, so small that all its states can be listed. The variables
/// start with any values that satisfy a condition.
class RandomProtocol {
 public:
  explicit RandomProtocol(unsigned seed) : random_(seed) {
    for (const char* name : {"x", "y", "z"}) variables_.push_back(writer_.global(name, small));
    input_ = writer_.global("input", small);
    const Expr choice = writer_.global("choice", small);
    initial_ = ir::equal(variables_[0], constant()) && ir::less_equal(variables_[1], variables_[2]);
    for (int i = 0; i < value_count; ++i) rules_.push_back({comparison(), pick(variable_count), term()});
    while (predicates_.size() < 4) {
      if (const Expr atom = comparison(); !atom.is_constant()) predicates_.push_back(atom);
    }
    bad_ = predicates_[0] && predicates_[1] && predicates_[2];

    writer_.add(ir::Assume{initial_, ir::Assume::Kind::User});
    writer_.loop(ir::boolean(true), [&] {
      writer_.add(ir::Havoc{choice});
      writer_.add(ir::Havoc{input_});
      writer_.fail_if(bad_);
      for (size_t i = 0; i < rules_.size(); ++i) {
        writer_.when(ir::equal(choice, number(i)) && rules_[i].guard,
                     [&] { writer_.add(ir::Assign{variables_[rules_[i].target], rules_[i].value}); });
      }
    });
  }

  /// One that refines starts with no predicate.
  Outcome graph(Method method, bool refines = false, unsigned longest_clause = 2) const {
    return build(writer_.program, {.method = method,
                                   .longest_clause = longest_clause,
                                   .refines = refines,
                                   .predicates = refines ? ir::PredicateMap()
                                                         : ir::PredicateMap{{ir::no_function, predicates_}}});
  }

  static std::vector<Values> all_states() {
    std::vector<Values> states;
    for (int i = 0; i < value_count * value_count * value_count; ++i)
      states.push_back({i % value_count, i / value_count % value_count, i / value_count / value_count});
    return states;
  }

  bool is_initial(const Values& state) const { return valuation(state).holds(initial_); }
  bool is_bad(const Values& state) const { return valuation(state).holds(bad_); }

  std::set<Values> successors(const Values& state) const {
    std::set<Values> states;
    for (int input = 0; input < value_count && !is_bad(state); ++input) {
      ir::Valuation values = valuation(state);
      values.set(input_, input);
      for (const Rule& rule : rules_) {
        Values next = state;
        if (values.holds(rule.guard)) next[rule.target] = values(rule.value).to_int64();
        states.insert(next);
      }
    }
    return states;
  }

  Cube abstract(const Values& state, const std::vector<Expr>& predicates) const {
    Cube cube;
    for (const Expr predicate : predicates) cube.emplace_back(cube.size(), valuation(state).holds(predicate));
    return cube;
  }

 private:
  struct Rule {
    Expr guard;
    size_t target;
    Expr value;
  };

  size_t pick(size_t count) { return random_() % count; }
  Expr constant() { return number(pick(value_count)); }
  Expr variable() { return variables_[pick(variable_count)]; }

  Expr comparison() {
    const Expr left = variable(), right = pick(2) == 0 ? variable() : constant();
    return pick(2) == 0 ? ir::equal(left, right) : ir::less(left, right);
  }

  Expr term() {
    const std::array terms{constant(), variable(), ir::wrap(variable() + number(1), small), input_};
    return terms[pick(terms.size())];
  }

  ir::Valuation valuation(const Values& state) const {
    ir::Valuation values;
    for (size_t i = 0; i < variable_count; ++i) values.set(variables_[i], state[i]);
    return values;
  }

  std::mt19937 random_;
  testing::ProgramWriter writer_;
  std::vector<Expr> variables_, predicates_;
  Expr input_, initial_, bad_;
  std::vector<Rule> rules_;
};

constexpr std::array all_methods{Method::Bdd, Method::Cubes, Method::SplitCubes, Method::Clauses};

bool is_at_loop(const Graph::State& state) {
  return state.point != encode::Blocks::start && state.point != encode::Blocks::error;
}

const std::vector<Expr>& predicates_of(const Outcome& outcome) {
  return outcome.points.rbegin()->second.predicates;
}

std::set<Move> moves_of(const Outcome& outcome) {
  std::set<Move> moves;
  for (const Graph::Edge& edge : outcome.graph.edges) {
    const Graph::State &from = outcome.graph.states[edge.from], &to = outcome.graph.states[edge.to];
    if (is_at_loop(from) && is_at_loop(to)) moves.emplace(from.cube, to.cube);
  }
  return moves;
}

/// Follows all runs through the graph, and returns whether one of them fails.
bool expect_runs_stay_inside(const RandomProtocol& protocol, const Outcome& outcome) {
  const Graph& graph = outcome.graph;
  std::vector<std::vector<size_t>> targets(graph.states.size());
  for (const Graph::Edge& edge : graph.edges) targets[edge.from].push_back(edge.to);
  std::set<std::pair<Values, size_t>> seen;
  std::vector<std::pair<Values, size_t>> pending;
  const auto step = [&](size_t from, const Values& next) {
    const Cube truth = protocol.abstract(next, predicates_of(outcome));
    const auto to = std::ranges::find_if(targets[from], [&](size_t state) {
      return is_at_loop(graph.states[state]) && std::ranges::includes(truth, graph.states[state].cube);
    });
    ASSERT_NE(to, targets[from].end()) << "a run leaves the graph after state " << from;
    if (seen.emplace(next, *to).second) pending.emplace_back(next, *to);
  };
  for (const Values& state : RandomProtocol::all_states()) {
    if (protocol.is_initial(state)) step(0, state);
  }
  bool fails = false;
  while (!pending.empty()) {
    const auto [state, node] = pending.back();
    pending.pop_back();
    for (const Values& next : protocol.successors(state)) step(node, next);
    if (!protocol.is_bad(state)) continue;
    fails = true;
    EXPECT_FALSE(std::ranges::all_of(targets[node], [&](size_t to) { return is_at_loop(graph.states[to]); }));
  }
  return fails;
}

TEST(StateGraph, EveryRunStaysInside) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomProtocol protocol(seed);
    for (const Method method : all_methods) {
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", method " << static_cast<int>(method));
      const Outcome outcome = protocol.graph(method);
      EXPECT_TRUE(outcome.is_inductive) << outcome.reason;
      EXPECT_FALSE(expect_runs_stay_inside(protocol, outcome) && outcome.excludes_errors);
    }
  }
}

TEST(StateGraph, RefinementProvesExactlyTheSafePrograms) {
  unsigned safe = 0, refined = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(::testing::Message() << "seed " << seed);
    const RandomProtocol protocol(seed);
    const Outcome outcome = protocol.graph(Method::Bdd, true);
    EXPECT_NE(expect_runs_stay_inside(protocol, outcome), outcome.excludes_errors) << outcome.reason;
    safe += outcome.excludes_errors ? 1 : 0;
    refined += outcome.refinements;
  }
  EXPECT_GT(safe, 0U);
  EXPECT_LT(safe, seeds);
  EXPECT_GT(refined, 0U);
}

TEST(StateGraph, EnumerationIsExact) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const RandomProtocol protocol(seed);
    const Outcome outcome = protocol.graph(Method::Bdd);
    const auto abstract = [&](const Values& state) {
      return protocol.abstract(state, predicates_of(outcome));
    };
    std::set<Cube> reached;
    std::set<Move> moves;
    for (size_t known = SIZE_MAX;
         std::exchange(known, reached.size()) != reached.size() || reached.empty();) {
      for (const Values& state : RandomProtocol::all_states()) {
        if (protocol.is_initial(state)) reached.insert(abstract(state));
        if (!reached.contains(abstract(state))) continue;
        for (const Values& next : protocol.successors(state)) {
          moves.emplace(abstract(state), abstract(next));
          reached.insert(abstract(next));
        }
      }
    }
    EXPECT_EQ(moves_of(outcome), moves) << "seed " << seed;
  }
}

TEST(StateGraph, NoMethodIsMorePreciseThanEnumeration) {
  constexpr unsigned all_literals = 8;
  unsigned coarser = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(::testing::Message() << "seed " << seed);
    const RandomProtocol protocol(seed);
    const std::set<Move> exact = moves_of(protocol.graph(Method::Bdd));
    for (const Method method : {Method::SplitCubes, Method::Clauses}) {
      const std::set<Move> moves = moves_of(protocol.graph(method));
      EXPECT_TRUE(std::ranges::includes(moves, exact));
      coarser += moves == exact ? 0 : 1;
    }
    const std::set<Move> partial = moves_of(protocol.graph(Method::Cubes));
    for (const Move& move : exact) {
      EXPECT_TRUE(std::ranges::any_of(partial, [&](const Move& other) {
        return std::ranges::includes(move.first, other.first) &&
               std::ranges::includes(move.second, other.second);
      }));
    }
    EXPECT_EQ(moves_of(protocol.graph(Method::Clauses, false, all_literals)), exact);
  }
  EXPECT_GT(coarser, 0U);
}

TEST(StateGraph, CubesKeepToTheirBoundOnQueries) {
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const Outcome outcome = RandomProtocol(seed).graph(Method::Cubes);
    uint64_t steps = 0;
    for (const Graph::State& state : outcome.graph.states)
      steps += std::ranges::count(outcome.commands, state.point, &Command::source);
    EXPECT_LE(outcome.graph_queries, steps + 2 * predicates_of(outcome).size() * outcome.graph.edges.size());
  }
}

}  // namespace
}  // namespace predicant::engines::state_graph

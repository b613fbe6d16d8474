// What every domain owes the reachability algorithm, on random programs. Each name of the catalogue is
// tested.
#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "../examples/parity.h"
#include "check/machine/machine.h"
#include "domains/catalogue.h"
#include "domains/value/value_analysis.h"
#include "ir/walk.h"
#include "support/program_writer.h"

namespace predicant::domains {
namespace {

using ir::Expr;
using ir::Integer;
using ir::number;

/// Two loops in a row, over narrow variables that often wrap around.
class RandomProgram : public testing::ProgramWriter, public check::Choices {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed) {
    for (const ir::Type type : {ir::Type::integer(8, true), ir::Type::integer(8, false),
                                ir::Type::integer(8, true), ir::Type::integer(2, false)}) {
      variables.push_back(global("v" + std::to_string(variables.size()), type));
      add(ir::Assign{variables.back(), ir::wrap(constant(), type)});
    }
    const Expr again = global("again", ir::Type::integer(3, false));
    for (int i = 0; i < 2; ++i) {
      add(ir::Havoc{again});
      loop(ir::nonzero(again), [&] {
        statements(4, 2);
        add(ir::Havoc{again});
      });
    }
    Expr all = number(0);
    for (const Expr variable : variables) all = all * number(300) + variable;
    fail_if(ir::equal(all, number(1)));
  }

  Integer scalar(const Request& request) override {
    const ir::Type type = request.target.type();
    return Integer(pick(256)).wrapped(type.bits, type.is_signed);
  }
  Cells cells(const Request& /*request*/) override { return {}; }

  std::vector<Expr> variables;

 private:
  int pick(size_t count) { return static_cast<int>(random_() % count); }
  Expr variable() { return variables[pick(variables.size())]; }
  Expr constant() { return number(std::array{0, 1, 2, 3, -1, 5, 100, 126, -127}[pick(9)]); }

  Expr term() {
    const Expr a = variable();
    const Expr b = variable();
    const Expr c = constant();
    return std::array{c,
                      c,
                      a,
                      a + c,
                      a + b,
                      a - b,
                      a * c,
                      a * b,
                      ir::divide(a, c),
                      ir::remainder(a, c),
                      ir::bit_and(a, c)}[pick(11)];
  }

  Expr condition() {
    const Expr a = variable();
    const Expr b = term();
    const Expr atom = pick(3) == 0 ? ir::equal(a, b) : ir::less(a, b);
    return pick(2) == 0 ? atom : !atom;
  }

  void statements(int count, int depth) {
    for (int i = 0; i < count; ++i) {
      const Expr target = variable();
      const int kind = pick(10);
      if (kind == 0) {
        add(ir::Havoc{target});
      } else if (kind < 5 && depth > 0) {
        when(condition(), [&] { statements(2, depth - 1); });
      } else {
        add(ir::Assign{target, ir::wrap(term(), target.type())});
      }
    }
  }

  std::mt19937 random_;
};

/// An analysis that follows the runs of the interpreter from one point to the next.
class Follower {
 public:
  Follower(const std::string& list, unsigned seed)
      : source_(seed), graph_(source_.program, encode::Granularity::Loops) {
    std::vector<std::string> names;
    std::istringstream words(list);
    for (std::string name; std::getline(words, name, ',');) names.push_back(name);
    analysis = list == "parity" ? std::make_unique<examples::ParityAnalysis>(graph_, solvers_)
                                : make_analysis(names, {graph_, solvers_, no_predicates_});
    auto* values = dynamic_cast<ValueAnalysis*>(analysis.get());
    for (const Expr variable : source_.variables) {
      if (values != nullptr && seed % 2 == 0) values->track_closer(variable);
      for (encode::PointId point = 2; point < graph_.size(); ++point) {
        analysis->refine(point, ir::less_equal(variable, number(2)));
      }
    }
  }

  void follow_a_run() {
    constexpr unsigned most_blocks = 8;
    check::Machine machine(source_.program, source_);
    StatePtr state = analysis->initial();
    encode::PointId point = encode::Blocks::start;
    for (unsigned blocks = 0; blocks < most_blocks && machine.step() == check::Machine::Status::Running;) {
      for (const encode::Transition* step : graph_.leaving(point)) {
        if (step->target == encode::Blocks::error || graph_.point(step->target).site != machine.site())
          continue;
        point = step->target;
        state = successor_that_holds(state, *step, machine);
        ASSERT_TRUE(state) << "a state that the interpreter reaches is missing";
        // Now and then, go on from a coarser state.
        std::vector<StatePtr>& earlier = states[point];
        if (++blocks % 3 == 0 && !earlier.empty()) {
          if (const StatePtr merged = analysis->merge(state, earlier.back(), point)) state = merged;
          ASSERT_TRUE(holds(state, machine)) << "a merge loses a state";
        }
        earlier.push_back(state);
        break;
      }
    }
  }

  bool implies(const StatePtr& a, const StatePtr& b) {
    return solvers_[0]->check(std::vector{analysis->formula(*a), !analysis->formula(*b)}) ==
           smt::Answer::Unsat;
  }

 private:
  bool holds(const StatePtr& state, check::Machine& machine) {
    const Expr formula = analysis->formula(*state);
    ir::Valuation values;
    for (const Expr variable : ir::variables_of(formula)) values.set(variable, machine.value(variable));
    return values.holds(formula);
  }

  StatePtr successor_that_holds(const StatePtr& state, const encode::Transition& step,
                                check::Machine& machine) {
    for (const StatePtr& successor : analysis->transfer(state, step, ir::boolean(true))) {
      StatePtr adjusted = analysis->adjust(successor, step.target, {});
      if (adjusted && holds(adjusted, machine)) return adjusted;
    }
    return nullptr;
  }

  RandomProgram source_;
  encode::BlockGraph graph_;
  smt::SolverPool solvers_;
  ir::PredicateMap no_predicates_;

 public:
  std::unique_ptr<Analysis> analysis;
  std::map<encode::PointId, std::vector<StatePtr>> states;
};

class Domain : public ::testing::TestWithParam<std::string> {};

TEST_P(Domain, TransferKeepsEveryStateThatTheInterpreterReaches) {
  size_t informative = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Follower follower(GetParam(), seed);
    for (int run = 0; run < 2; ++run) ASSERT_NO_FATAL_FAILURE(follower.follow_a_run());
    for (const auto& [point, states] : follower.states) {
      for (const StatePtr& state : states)
        informative += follower.analysis->formula(*state).is_true() ? 0 : 1;
    }
  }
  EXPECT_GT(informative, 30U);
}

void expect_laws(Follower& follower, encode::PointId point, const StatePtr& a, const StatePtr& b,
                 const std::vector<StatePtr>& others) {
  Analysis& analysis = *follower.analysis;
  const auto covers = [&](const StatePtr& x, const StatePtr& y) { return analysis.covers(*x, *y); };
  EXPECT_TRUE(covers(a, a));
  EXPECT_TRUE(covers(analysis.initial(), a));
  EXPECT_TRUE(!covers(a, b) || follower.implies(b, a)) << "the order is not that of the meanings";
  EXPECT_EQ(analysis.stop(b, std::span(&a, 1)), covers(a, b));
  const StatePtr merged = analysis.merge(a, b, point);
  EXPECT_TRUE(!merged || (covers(merged, a) && covers(merged, b)));
  const StatePtr joined = analysis.join(a, b);
  if (joined) {
    EXPECT_TRUE(covers(joined, a) && covers(joined, b));
    const StatePtr swapped = analysis.join(b, a);
    EXPECT_TRUE(swapped && covers(joined, swapped) && covers(swapped, joined));
  }
  for (const StatePtr& c : others) {
    EXPECT_TRUE(!covers(a, b) || !covers(b, c) || covers(a, c));
    EXPECT_TRUE(!joined || !covers(c, a) || !covers(c, b) || covers(c, joined))
        << "the join is not the least";
  }
}

TEST_P(Domain, StatesFormALattice) {
  for (unsigned seed = 21; seed <= 26; ++seed) {
    SCOPED_TRACE(seed);
    Follower follower(GetParam(), seed);
    for (int run = 0; run < 2; ++run) ASSERT_NO_FATAL_FAILURE(follower.follow_a_run());
    ASSERT_FALSE(follower.states.empty());
    for (const auto& [point, states] : follower.states) {
      for (const StatePtr& a : states) {
        for (const StatePtr& b : states) expect_laws(follower, point, a, b, states);
      }
    }
  }
}

std::vector<std::string> subjects() {
  std::vector<std::string> names = domain_names();
  names.insert(names.end(), {"parity", "value,predicate", "bdd,interval", "value,octagon"});
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, Domain, ::testing::ValuesIn(subjects()), [](const auto& subject) {
  std::string name = subject.param;
  std::ranges::replace(name, ',', '_');
  return name;
});

}  // namespace
}  // namespace predicant::domains

#include "check/induction.h"

#include <gtest/gtest.h>

#include <random>

#include "check/machine/machine.h"
#include "encode/block_graph.h"
#include "ir/build.h"
#include "support/program_writer.h"

namespace predicant::check {
namespace {

using ir::Expr;
using ir::number;

constexpr ir::Type word = ir::Type::integer(32, false);

class InductionCheck : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  InductionCheck() {
    for (const Expr variable : {a, b, c}) add(ir::Assign{variable, number(0)});
  }

  void repeat(const std::function<void()>& body) {
    add(ir::Havoc{more});
    loop(nonzero(more), [&] {
      body();
      add(ir::Havoc{more});
    });
  }

  void increase(Expr variable, int by = 1) { add(ir::Assign{variable, wrap(variable + number(by), word)}); }

  /// Claims the same invariant at each loop head.
  Induction evidence(unsigned depth, Expr invariant = ir::boolean(true)) const {
    const encode::BlockGraph graph(program, encode::Granularity::Loops);
    Induction induction{depth};
    for (encode::PointId id = 0; id < graph.size(); ++id) {
      if (id == encode::Blocks::error) continue;
      induction.invariants.cases.push_back(
          {graph.point(id), {}, id == encode::Blocks::start ? ir::boolean(true) : invariant});
    }
    return induction;
  }

  bool confirms(const Induction& induction) const {
    return check_induction(program, induction).verdict.kind == Verdict::Kind::True;
  }

  void expect_refused_at_each_depth() const {
    for (unsigned depth = 0; depth < 4; ++depth) EXPECT_FALSE(confirms(evidence(depth))) << depth;
  }

  Expr a = global("a", word), b = global("b", word), c = global("c", word);
  Expr more = global("more", word);
};

TEST_F(InductionCheck, RefusesADepthThatIsTooSmall) {
  repeat([&] {
    fail_if(nonzero(a));
    add(ir::Assign{more, a});
    add(ir::Assign{a, b});
    add(ir::Assign{b, c});
    add(ir::Assign{c, more});
  });
  EXPECT_TRUE(confirms(evidence(3)));
  EXPECT_FALSE(confirms(evidence(2)));
}

TEST_F(InductionCheck, RefusesCorruptInvariants) {
  repeat([&] { increase(a, 2); });
  fail_if(equal(a, number(1001)));
  const Induction good = evidence(0, equal(floor_modulo(a, 2), number(0)));
  EXPECT_TRUE(confirms(good));
  EXPECT_FALSE(confirms(evidence(0)));
  EXPECT_FALSE(confirms(evidence(0, less(a, number(1000)))));
  EXPECT_FALSE(confirms(evidence(0, ir::boolean(false))));

  Induction forged = good;
  forged.invariants.cases.back().known.set(a, number(0));
  EXPECT_FALSE(confirms(forged));
  forged = good;
  forged.invariants.cases.erase(forged.invariants.cases.begin());
  EXPECT_FALSE(confirms(forged));
  forged = good;
  forged.invariants.cases.push_back({good.invariants.cases.back().point, {}, ir::boolean(true)});
  EXPECT_FALSE(confirms(forged));
}

TEST_F(InductionCheck, SeesAFailureInEachOfTheFirstRounds) {
  const auto at_start = static_cast<const ProgramWriter&>(*this);
  for (int round = 0; round < 9; ++round) {
    static_cast<ProgramWriter&>(*this) = at_start;
    repeat([&] {
      fail_if(equal(a, number(round)));
      add(ir::Assign{a, ite(less(a, number(round)), wrap(a + number(1), word), a)});
    });
    expect_refused_at_each_depth();
  }
}

TEST_F(InductionCheck, ForgetsWhatACalleeOrAnInnerLoopWrites) {
  const ir::FunctionId callee = function("f", [&](ir::FunctionId) {
    add(ir::Skip{});
    repeat([&] { increase(a); });
  });
  repeat([&] {
    add(ir::Call{callee});
    repeat([&] { increase(b); });
  });
  fail_if(equal(a, number(1000)) && equal(b, number(2000)));
  expect_refused_at_each_depth();
}

TEST_F(InductionCheck, KeepsWhatTheLoopDoesNotWrite) {
  add(ir::Havoc{b});
  add(ir::Assign{c, b});
  repeat([&] { increase(a); });
  fail_if(!equal(b, c));
  EXPECT_TRUE(confirms(evidence(0)));
}

TEST_F(InductionCheck, RefusesRecursion) {
  const ir::FunctionId callee = function("f", [&](ir::FunctionId self) {
    increase(a);
    when(less(a, number(100)), [&] { add(ir::Call{self}); });
  });
  add(ir::Call{callee});
  fail_if(equal(a, number(100)));
  expect_refused_at_each_depth();
}

/// A block does not see the cell that was written before it, and so takes each round for a failure.
TEST_F(InductionCheck, DoesNotLoseARunAtASearchOfCells) {
  const Expr cells = array("cells", word);
  add(ir::Assign{cells, store(cells, number(3), number(7))});
  repeat([&] {
    add(ir::Assign{cells, store(cells, number(4), a)});
    fail_if(!any_cell(
        cells, equal(select(cells, ir::cell_index()), number(7)) && equal(ir::cell_index(), number(3))));
    increase(a);
  });
  fail_if(equal(a, number(100)));
  expect_refused_at_each_depth();
  EXPECT_FALSE(confirms(evidence(0, equal(a, number(0)))));
}

/// Random nests of loops and calls, which fail if they end in the state of one random run.
class RandomLoops : public InductionCheck, protected Choices {
 protected:
  unsigned below(unsigned limit) { return random() % limit; }
  ir::Integer scalar(const Request& /*request*/) override { return below(6); }
  Cells cells(const Request& /*request*/) override { return {}; }

  void write_block(unsigned nesting) {
    const auto any = [&] { return std::array{a, b, c}[below(3)]; };
    const auto inner = [&] { write_block(nesting - 1); };
    for (unsigned count = 1 + below(2); count > 0; --count) {
      const Expr target = any(), other = any();
      const Expr is_small = less(other, number(below(12)));
      switch (below(nesting > 0 ? 7 : 3)) {
        case 0: add(ir::Assign{target, other}); break;
        case 1: increase(target); break;
        case 2: when(is_small, [&] { increase(other); }); break;
        case 3: when(is_small, inner); break;
        case 4:
          add(ir::Call{function("f", [&](ir::FunctionId) {
            add(ir::Skip{});
            inner();
          })});
          break;
        default: repeat(inner);
      }
    }
  }

  std::mt19937 random;
};

TEST_F(RandomLoops, NoInductionExcludesARealRun) {
  const auto at_start = static_cast<const ProgramWriter&>(*this);
  for (int trial = 0; trial < 60; ++trial) {
    static_cast<ProgramWriter&>(*this) = at_start;
    repeat([&] { write_block(2); });
    Machine machine(program, *this);
    ASSERT_EQ(machine.run(), Machine::Status::Ended);
    const auto is_as_in_run = [&](Expr variable) { return equal(variable, number(machine.value(variable))); };
    fail_if(is_as_in_run(a) && is_as_in_run(b) && is_as_in_run(c));
    const Verdict verdict =
        check_induction(program, evidence(trial % 2), std::chrono::milliseconds(200)).verdict;
    EXPECT_EQ(verdict.kind, Verdict::Kind::Unknown) << trial;
  }
}

}  // namespace
}  // namespace predicant::check

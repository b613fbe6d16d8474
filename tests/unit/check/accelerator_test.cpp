#include <gtest/gtest.h>

#include <random>

#include "check/interpreter.h"
#include "ir/build.h"
#include "support/program_writer.h"

namespace predicant::check {
namespace {

using ir::Expr;
using ir::number;
using Kind = Verdict::Kind;

constexpr ir::Type int64 = ir::Type::integer(64, true);
constexpr int64_t trillion = 1'000'000'000'000;

class Counting : public testing::ProgramWriter {
 public:
  void count_to(Expr limit, const std::function<void()>& body) {
    add(ir::Assign{i, number(0)});
    loop(less(i, limit), [&] {
      body();
      add(ir::Assign{i, i + number(1)});
    });
  }

  /// Far too few steps to run a long loop.
  Verdict replayed(const Run& run = {}) const { return replay(program, run, {.steps = 1'000'000}); }

  Expr i = global("i", int64), x = global("x", int64);
};

TEST(Accelerator, ReplaysATrillionRoundsAndRefusesACorruptInput) {
  Counting writer;
  const ir::Site input = writer.add(ir::Havoc{writer.x});
  writer.count_to(writer.x, [] {});
  writer.fail_if(equal(writer.i, number(trillion)));
  check::Run run;
  run.choices[input] = {{trillion}};
  const Verdict verdict = writer.replayed(run);
  ASSERT_EQ(verdict.kind, Kind::False) << verdict.reason;
  EXPECT_EQ(verdict.trace.steps.size() + verdict.trace.omitted_steps, 3 * trillion + 4);
  run.choices[input] = {{trillion + 1}};
  EXPECT_EQ(writer.replayed(run).kind, Kind::Unknown);
}

TEST(Accelerator, StopsAtTheOneRoundThatDiffers) {
  for (const bool fails : {true, false}) {
    Counting writer;
    const Expr is_special = equal(writer.i, number(trillion / 3));
    writer.count_to(number(trillion), [&] {
      if (fails) writer.fail_if(is_special);
      writer.add(ir::Assume{!is_special, ir::Assume::Kind::Defined});
    });
    if (!fails) writer.fail_if(ir::boolean(true));
    const Verdict verdict = writer.replayed();
    EXPECT_EQ(verdict.kind, fails ? Kind::False : Kind::Unknown);
    EXPECT_EQ(verdict.reason.find("not checked") == std::string::npos, fails) << verdict.reason;
  }
}

TEST(Accelerator, AgreesWithPlainArithmeticOnCountersThatWrapAndTurn) {
  std::mt19937 random;
  const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
  for (int trial = 0; trial < 20; ++trial) {
    const ir::Type type = ir::Type::integer(21 + below(4), below(2) == 0);
    const int64_t rounds = 1'000'000 + below(1'000'000), turn = below(rounds), first = below(1000);
    const int64_t before = below(9) - 4, after = below(9) - 4;
    Counting writer;
    const Expr narrow = writer.global("narrow", type);
    writer.add(ir::Assign{narrow, number(first)});
    writer.count_to(number(rounds), [&] {
      const Expr stride = ite(less(writer.i, number(turn)), number(before), number(after));
      writer.add(ir::Assign{narrow, wrap(narrow + stride, type)});
    });
    writer.fail_if(equal(narrow, wrap(number(first + turn * before + (rounds - turn) * after), type)));
    EXPECT_EQ(writer.replayed().kind, Kind::False) << trial << ": " << writer.replayed().reason;
  }
}

TEST(Accelerator, LeavesASumOfSquaresToTheMachine) {
  Counting writer;
  writer.add(ir::Assign{writer.x, number(0)});
  writer.count_to(number(30'000), [&] { writer.add(ir::Assign{writer.x, writer.x + writer.i * writer.i}); });
  writer.fail_if(equal(writer.x, number(int64_t{29'999} * 30'000 * 59'999 / 6)));
  EXPECT_EQ(writer.replayed().kind, Kind::False);
}

TEST(ForcedRun, ProvesOnlyWhatNoInputSteers) {
  Counting writer;
  writer.add(ir::Havoc{writer.x});
  writer.count_to(number(trillion), [] {});
  writer.fail_if(!equal(writer.i, number(trillion)));
  EXPECT_EQ(follow_forced_run(writer.program).verdict.kind, Kind::True);
  writer.fail_if(equal(writer.x, number(5)));
  EXPECT_EQ(follow_forced_run(writer.program).verdict.kind, Kind::Unknown);
}

}  // namespace
}  // namespace predicant::check

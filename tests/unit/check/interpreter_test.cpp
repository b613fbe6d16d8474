#include "check/interpreter.h"

#include <gtest/gtest.h>

#include "ir/build.h"
#include "support/program_writer.h"

namespace predicant::check {
namespace {

using ir::Choice;
using ir::Expr;
using ir::number;
using testing::ProgramWriter;

constexpr ir::Type int32 = ir::Type::integer(32, true);
constexpr ir::Type byte = ir::Type::integer(8, false);

class Interpreter : public ::testing::Test, protected ProgramWriter {
 protected:
  /// Makes the variable arbitrary here, and gives it this value in the run.
  void input(Expr variable, const ir::Integer& value, Choice choice = Choice::Input) {
    run.choices[add(ir::Havoc{variable, choice, variable.variable().name})] = {{value}};
  }

  Trace confirmed() {
    const Verdict verdict = replay(program, run, limits);
    EXPECT_EQ(verdict.kind, Verdict::Kind::False) << verdict.reason;
    return verdict.trace;
  }

  void expect_refused(const std::string& cause) {
    const Verdict verdict = replay(program, run, limits);
    EXPECT_EQ(verdict.kind, Verdict::Kind::Unknown);
    EXPECT_NE(verdict.reason.find(cause), std::string::npos) << verdict.reason;
  }

  check::Run run;
  MachineLimits limits;
  Expr x = global("x", int32);
  Expr y = global("y", int32);
};

TEST_F(Interpreter, ConfirmsARunAndRefusesItOnceAnInputIsChanged) {
  input(x, 20);
  add(ir::Assign{y, ir::wrap(x * number(2) + number(2), int32)});
  fail_if(equal(y, number(42)));
  const Trace trace = confirmed();
  ASSERT_EQ(trace.steps.size(), 3U);
  EXPECT_EQ(trace.steps[1].value, 42);
  ASSERT_EQ(trace.inputs.size(), 1U);
  EXPECT_EQ(trace.inputs[0].value, 20);

  run.choices.begin()->second = {{21}};
  expect_refused("ends without error");
  run.choices.clear();
  expect_refused("ends without error");
}

TEST_F(Interpreter, RefusesAnInputOutsideItsType) {
  const Expr small = global("small", byte);
  input(small, 256);
  fail_if(nonzero(small));
  expect_refused("outside its type");
}

TEST_F(Interpreter, RefusesAnInitialValueOutsideItsType) {
  run.initial[x] = {ir::Integer::power_of_two(31)};
  fail_if(nonzero(x));
  expect_refused("outside its type");
}

TEST_F(Interpreter, RefusesACellOutsideItsType) {
  const Expr cells = array("cells", byte);
  run.initial[cells].cells[3] = -1;
  fail_if(nonzero(select(cells, number(3))));
  expect_refused("outside its type");
  run.initial[cells].cells[3] = 255;
  confirmed();
}

TEST_F(Interpreter, RefusesAnAssignmentThatDoesNotFit) {
  input(x, INT32_MAX);
  add(ir::Assign{y, x + number(1)});
  fail_if(ir::boolean(true));
  expect_refused("does not fit y");
}

TEST_F(Interpreter, RefusesARunThatBreaksAnAssumption) {
  input(x, 0);
  add(ir::Assume{nonzero(x), ir::Assume::Kind::User});
  fail_if(ir::boolean(true));
  expect_refused("an assumption fails");
}

TEST_F(Interpreter, RefusesAnObjectNumberThatIsInUse) {
  add(ir::Assign{y, number(5)});
  const ir::Site creation = add(ir::NewObject{x, y});
  fail_if(equal(y, x + number(1)));
  confirmed();
  run.choices[creation] = {{9}};
  confirmed();
  run.choices[creation] = {{4}};
  expect_refused("is not new");
}

TEST_F(Interpreter, RefusesAStatementThatIsNotLowered) {
  add(ir::Halt{});
  fail_if(ir::boolean(true));
  expect_refused("not lowered");
}

TEST_F(Interpreter, CutsARunThatDoesNotEnd) {
  limits.steps = 1000;
  loop(ir::boolean(true), [] {});
  expect_refused("did not end within 1000 steps");
}

TEST_F(Interpreter, CutsEndlessRecursion) {
  limits.bytes = 1 << 20;
  add(ir::Call{program.start});
  expect_refused("more than 1 MB");
}

TEST_F(Interpreter, AnUnsupportedConstructIsNoViolation) {
  fail_if(ir::boolean(true), {.fault = ir::Fault::Unsupported, .message = "threads"});
  expect_refused("unsupported: threads");
  EXPECT_TRUE(replay(program, run).reaches_unsupported);
}

TEST_F(Interpreter, ADetailThatHoldsReplacesTheMessage) {
  input(x, 2);
  fail_if(nonzero(x), {.fault = ir::Fault::InvalidFree,
                       .message = "general",
                       .details = {{equal(x, number(1)), "one"}, {equal(x, number(2)), "two"}}});
  EXPECT_EQ(confirmed().violation.message, "two");
}

TEST_F(Interpreter, KnowsWhichInputsMatter) {
  const Expr sum = global("sum", int32);
  input(x, 1);
  input(y, 2);
  add(ir::Assign{sum, x + number(1)});
  fail_if(equal(sum, number(2)) || equal(y, number(7)));
  const Trace trace = confirmed();
  ASSERT_EQ(trace.inputs.size(), 2U);
  EXPECT_TRUE(trace.inputs[0].matters);
  EXPECT_FALSE(trace.inputs[1].matters);
}

TEST_F(Interpreter, KeepsBothEndsOfALongRun) {
  constexpr int rounds = 1'000'000;
  add(ir::Assign{x, number(0)});
  loop(less(x, number(rounds)), [&] { add(ir::Assign{x, x + number(1)}); });
  fail_if(equal(x, number(rounds)));
  const Trace trace = confirmed();
  EXPECT_EQ(trace.steps.size() + trace.omitted_steps, 3U * rounds + 3);
  EXPECT_EQ(trace.steps[2].value, 1);
  EXPECT_EQ(trace.steps[trace.steps.size() - 4].value, rounds);
}

TEST_F(Interpreter, EachActivationHasItsOwnLocals) {
  const ir::FunctionId total = function("total", [&](ir::FunctionId self) {
    const Expr n = parameter("n", int32);
    const Expr below = local("below", int32);
    add(ir::Assign{below, number(0)});
    when(nonzero(n), [&] { add(ir::Call{self, {n - number(1)}, below}); });
    add(ir::Assign{result(int32), below + n});
  });
  add(ir::Call{total, {number(50'000)}, x});
  fail_if(equal(x, number(1'250'025'000)));
  confirmed();
}

TEST_F(Interpreter, AnUninitialisedCellKeepsItsValueAndItsCopiesShareIt) {
  const Expr cells = array("cells", byte);
  const ir::Integer far = ir::Integer::power_of_two(60);
  run.initial[cells].cells[7] = 9;
  add(ir::Assign{cells, copy(cells, number(far), number(far), cells, number(0))});
  add(ir::Assign{cells, fill(cells, number(0), number(far), number(1))});
  fail_if(equal(select(cells, number(far + 7)), number(9)) && equal(select(cells, number(7)), number(1)));
  EXPECT_EQ(confirmed().inputs.size(), 1U);
}

TEST_F(Interpreter, SearchesOnlyTheCellsThatAreStillWritten) {
  const Expr cells = array("cells", byte);
  const Expr holds_five = any_cell(cells, equal(select(cells, ir::cell_index()), number(5)));
  add(ir::Assign{cells, store(cells, number(3), number(5))});
  add(ir::Assume{holds_five, ir::Assume::Kind::User});
  add(ir::Assign{cells, fill(cells, number(0), number(4), number(0))});
  fail_if(!holds_five);
  confirmed();
}

TEST_F(Interpreter, RefusesARunThatBranchesOnAnApproximation) {
  input(x, 3, Choice::Approximation);
  add(ir::Assign{y, x + number(1)});
  fail_if(equal(y, number(4)));
  expect_refused("only approximated");
}

TEST_F(Interpreter, AnApproximationThatDecidesNothingIsHarmless) {
  input(x, 3, Choice::Approximation);
  input(y, 1);
  fail_if(nonzero(x) || nonzero(y));
  confirmed();
}

TEST_F(Interpreter, AnApproximateIndexSpoilsEveryCell) {
  const Expr cells = array("cells", byte);
  input(x, 3, Choice::Approximation);
  add(ir::Assign{cells, uniform(number(0), byte)});
  add(ir::Assign{cells, store(cells, x, number(1))});
  fail_if(!nonzero(select(cells, number(4))));
  expect_refused("only approximated");
}

TEST_F(Interpreter, WhatAModelMightHaveWrittenAfterAnApproximateBranchIsApproximate) {
  const ir::FunctionId model = function("model", [&](ir::FunctionId) {
    input(x, 0, Choice::Approximation);
    add(ir::Assume{less(x, number(2)), ir::Assume::Kind::User});
    when(nonzero(x), [&] { add(ir::Assign{y, number(1)}); });
  });
  program.functions[model].is_model = true;
  const Expr looks = global("looks", byte);
  add(ir::Assign{y, number(0)});
  add(ir::Call{model});
  fail_if(!nonzero(looks) || !nonzero(y));
  confirmed();
  run.initial[looks] = {1};
  expect_refused("only approximated");
}

}  // namespace
}  // namespace predicant::check

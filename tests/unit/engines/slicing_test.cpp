#include "transform/slicing.h"

#include <gtest/gtest.h>

#include "check/interpreter.h"
#include "check/sliced_program.h"
#include "support/program_writer.h"

namespace predicant {
namespace {

using check::SlicedProgram;
using check::Verdict;
using ir::Expr;
using ir::number;

constexpr ir::Type byte = ir::Type::integer(8, false);

class Slicing : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  /// `x` is 1 only if `gate` is 7, by way of a call. Nothing depends on `noise`.
  Slicing() {
    const ir::FunctionId set =
        function("set", [&](ir::FunctionId) { add(ir::Assign{x, parameter("to", byte)}); });
    input = add(ir::Havoc{gate});
    add(ir::Assign{one, number(1)});
    noise_input = add(ir::Havoc{noise});
    loop(equal(noise, number(0)), [] {});
    add(ir::Assign{x, number(0)});
    when(equal(gate, number(7)), [&] { add(ir::Call{set, {one}}); });
    fail_if(equal(x, number(1)));
    slice = transform::find_slice(program);
  }

  Expr x = global("x", byte), one = global("one", byte);
  Expr gate = global("gate", byte), noise = global("noise", byte);
  ir::Site input, noise_input;
  analysis::Slice slice;
};

TEST_F(Slicing, KeepsWhatTheErrorDependsOnAndNoMore) {
  EXPECT_TRUE(slice.variables.contains(gate));
  EXPECT_TRUE(slice.variables.contains(one));
  EXPECT_FALSE(slice.variables.contains(noise));
  const auto part = SlicedProgram::cut(program, slice);
  ASSERT_TRUE(part);
  EXPECT_EQ(part->removed_statements(), 2U);
}

TEST_F(Slicing, TheCheckerRefusesItWithoutAnyOneVariable) {
  ASSERT_EQ(slice.variables.size(), 4U);
  for (const Expr variable : slice.variables) {
    analysis::Slice smaller = slice;
    smaller.variables.erase(variable);
    EXPECT_FALSE(SlicedProgram::cut(program, smaller)) << variable.variable().name;
  }
}

TEST_F(Slicing, TheCheckerRefusesItWithoutAnyOneStatementOrError) {
  size_t tried = 0;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    for (ir::LocationId location = 0; location < slice.locations[id].size(); ++location) {
      const ir::Location& here = program.at({id, location});
      if (!slice.locations[id][location] || (here.edges.empty() && !here.violation)) continue;
      analysis::Slice smaller = slice;
      smaller.locations[id][location] = false;
      EXPECT_FALSE(SlicedProgram::cut(program, smaller)) << id << ':' << location;
      ++tried;
    }
  }
  EXPECT_EQ(tried, 8U);
}

TEST_F(Slicing, AFailingRunCountsOnlyIfTheWholeProgramHasIt) {
  const auto part = SlicedProgram::cut(program, slice);
  check::Run run;
  run.choices[input] = {{7}};
  const Verdict on_part = check::replay(part->program(), run);
  ASSERT_EQ(on_part.kind, Verdict::Kind::False);
  EXPECT_FALSE(part->lift(on_part)) << "with noise at 0, the loop never ends";

  run.choices[noise_input] = {{1}};
  const auto lifted = part->lift(check::replay(part->program(), run));
  ASSERT_TRUE(lifted);
  EXPECT_EQ(lifted->kind, Verdict::Kind::False);
  EXPECT_EQ(lifted->trace.inputs.size(), 2U);
}

}  // namespace
}  // namespace predicant

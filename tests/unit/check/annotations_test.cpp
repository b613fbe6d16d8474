#include "check/annotations.h"

#include <gtest/gtest.h>

#include <array>

#include "ir/old_value.h"
#include "ir/quantifier.h"
#include "support/program_writer.h"

namespace predicant::check {
namespace {

using encode::Anchor;
using ir::Expr;
using ir::number;

constexpr ir::Type word = ir::Type::integer(32, true);

class ModularProof : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  /// Clears a[0, n), and fails if a[j] in that range is not zero.
  Anchor write_clearing_loop() {
    const ir::Site before = add(ir::Assign{i, number(0)});
    loop(ir::less(i, n), [&] {
      add(ir::Assign{a, ir::store(a, i, number(0))});
      add(ir::Assign{i, i + number(1)});
    });
    fail_if(ir::less_equal(number(0), j) && ir::less(j, n) && ir::nonzero(ir::select(a, j)));
    return {Anchor::Kind::Loop, {0, program.at(before).edges[0].target}};
  }
  Expr is_clear(Expr from, Expr to) const {
    const Expr k = ir::make_integer_symbol("k");
    return ir::for_all(
        k, ir::implies(ir::less_equal(from, k) && ir::less(k, to), !ir::nonzero(ir::select(a, k))));
  }
  /// Empty for True.
  std::string fault_of(const Annotations& annotations) const {
    return check_annotations(program, annotations).reason;
  }
  static bool says(const std::string& reason, const char* words) {
    return reason.find(words) != std::string::npos;
  }

  Expr i = global("i", word), j = global("j", word), n = global("n", word), a = array("a", word);
};

TEST_F(ModularProof, EachObligationOfALoopIsChecked) {
  const Anchor head = write_clearing_loop();
  const auto fault_with = [&](Expr invariant) { return fault_of({{}, {{head, invariant}}}); };
  EXPECT_EQ(fault_with(is_clear(number(0), i)), "");
  EXPECT_TRUE(says(fault_with(is_clear(number(0), n)), "on entry"));
  EXPECT_TRUE(says(fault_with(ir::boolean(false)), "on entry"));
  EXPECT_TRUE(says(fault_with(is_clear(number(0), i) && ir::equal(i, number(0))), "inductive"));
  EXPECT_TRUE(says(fault_with(is_clear(number(1), i)), "does not follow"));
  EXPECT_TRUE(says(fault_with(is_clear(number(0), ir::make_symbol("any", word))), "malformed"));
}

TEST_F(ModularProof, ALoopForgetsWhatItsCalleesWrite) {
  const ir::FunctionId bump = function("bump", [&](ir::FunctionId) { add(ir::Assign{j, number(1)}); });
  add(ir::Assign{j, number(0)});
  loop(ir::less(i, n), [&] {
    add(ir::Call{bump});
    add(ir::Havoc{i});
  });
  fail_if(ir::nonzero(j));
  EXPECT_TRUE(says(fault_of({}), "does not follow"));
}

TEST_F(ModularProof, ALoopAtTheEntryOfAFunctionNeedsItsInvariantThere) {
  loop(ir::less(i, n), [&] { add(ir::Havoc{i}); });
  fail_if(ir::less(i, n));
  EXPECT_EQ(fault_of({}), "");
  EXPECT_TRUE(says(fault_of({{}, {{{Anchor::Kind::Loop, {}}, ir::less(i, n)}}}), "on entry"));
}

TEST_F(ModularProof, AJumpIntoALoopMakesItsHeadForgetWhatHeldBefore) {
  // Either j is 0 and the loop is entered at its head, or j is 1 and it is entered in the middle.
  ir::Function& start = program.functions[0];
  std::array<ir::LocationId, 6> at{};
  for (ir::LocationId& location : at) location = start.add_location();
  const auto [left, right, head, middle, after, error] = at;
  start.add_edge(ir::Function::entry, left, ir::Assume{ir::nonzero(n)});
  start.add_edge(ir::Function::entry, right, ir::Assume{!ir::nonzero(n)});
  start.add_edge(left, head, ir::Assign{j, number(0)});
  start.add_edge(right, middle, ir::Assign{j, number(1)});
  start.add_edge(head, after, ir::Assume{ir::less(j, number(2))});
  start.add_edge(head, error, ir::Assume{!ir::less(j, number(2))});
  start.add_edge(after, middle, ir::Skip{});
  start.add_edge(middle, head, ir::Havoc{i});
  start.locations[error].violation = std::make_shared<ir::Violation>();

  const auto fault_with = [&](Expr invariant) {
    Annotations annotations;
    for (const ir::LocationId location : at)
      annotations.formulas[{Anchor::Kind::Loop, {0, location}}] = invariant;
    return fault_of(annotations);
  };
  EXPECT_EQ(fault_with(ir::less(j, number(2))), "");
  EXPECT_TRUE(says(fault_with(ir::boolean(true)), "does not follow"));
  EXPECT_TRUE(says(fault_with(ir::equal(j, number(0))), "is not shown"));
  EXPECT_TRUE(says(fault_with(ir::equal(j, number(1))), "is not shown"));
}

TEST_F(ModularProof, BitsAreExactWithoutQuantifiers) {
  fail_if(!ir::equal(ir::bit_and(i, j) + ir::bit_or(i, j), i + j));
  EXPECT_EQ(fault_of({}), "");
  fail_if(!ir::equal(ir::bit_xor(i, j), ir::bit_or(i, j)));
  EXPECT_TRUE(says(fault_of({}), "does not follow"));
}

TEST_F(ModularProof, ACallForgetsWhatItsCalleesWriteAndNoMore) {
  const ir::FunctionId inner = function("inner", [&](ir::FunctionId) { add(ir::Havoc{j}); });
  const ir::FunctionId outer = function("outer", [&](ir::FunctionId) { add(ir::Call{inner}); });
  add(ir::Assign{i, number(0)});
  add(ir::Assign{j, number(0)});
  add(ir::Call{outer});
  fail_if(ir::nonzero(i));
  EXPECT_EQ(fault_of({{inner, outer}, {}}), "");
  fail_if(ir::nonzero(j));
  EXPECT_TRUE(says(fault_of({{inner, outer}, {}}), "does not follow"));
}

TEST_F(ModularProof, ARecursiveContractIsProvedAndUsed) {
  Expr depth, result;
  const ir::FunctionId count = function("count", [&](ir::FunctionId self) {
    depth = parameter("depth", word);
    result = ProgramWriter::result(word);
    add(ir::Assign{result, number(0)});
    when(ir::nonzero(depth), [&] {
      add(ir::Call{self, {depth - number(1)}, result});
      add(ir::Assign{result, result + number(1)});
    });
  });
  add(ir::Call{count, {number(5)}, j});
  fail_if(!ir::equal(j, number(5)));

  const Expr returns_depth = ir::equal(result, ir::old_value(count, depth));
  const auto fault_with = [&](Expr pre, Expr post) {
    return fault_of({{count}, {{Anchor::pre(count), pre}, {Anchor::post(count), post}}});
  };
  EXPECT_EQ(fault_with(ir::less_equal(number(0), depth), returns_depth), "");
  EXPECT_TRUE(says(fault_with(ir::less(number(0), depth), returns_depth), "precondition"));
  EXPECT_TRUE(says(fault_with(ir::boolean(true), ir::equal(result, number(5))), "postcondition"));
  EXPECT_TRUE(says(fault_with(ir::boolean(true), ir::boolean(true)), "does not follow"));
  EXPECT_TRUE(says(fault_with(ir::boolean(true), ir::equal(result, depth)), "malformed"));
  EXPECT_TRUE(says(fault_of({}), "no contract"));
}

}  // namespace
}  // namespace predicant::check

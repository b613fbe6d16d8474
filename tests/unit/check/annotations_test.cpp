#include "check/annotations.h"

#include <gtest/gtest.h>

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

TEST_F(ModularProof, ALoopAtTheEntryOfAFunctionIsRefused) {
  loop(ir::less(i, n), [&] { add(ir::Havoc{i}); });
  EXPECT_TRUE(says(fault_of({}), "middle of a loop"));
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

#include <gtest/gtest.h>

#include <utility>

#include "engines/guessing/equalities.h"
#include "engines/k_induction.h"
#include "ir/build.h"
#include "ir/evaluate.h"
#include "support/program_writer.h"

namespace predicant::engines {
namespace {

using ir::Expr;
using ir::number;
using Kind = check::Verdict::Kind;

constexpr ir::Type word = ir::Type::integer(32, false);

/// Two words that share no bit are shifted together. A small depth does not show that their top bits differ.
class Hints : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  Hints() {
    for (const Expr variable : {x, y, more}) add(ir::Havoc{variable});
    const ir::Site before = add(ir::Assign{y, bit_and(y, wrap(bit_not(x), word))});
    head = {before.function, program.at(before).edges[0].target};
    loop(nonzero(more), [&] {
      for (const Expr variable : {x, y}) add(ir::Assign{variable, wrap(variable * number(2), word)});
      add(ir::Havoc{more});
    });
    fail_if(nonzero(extract(x, 31, 1)) && nonzero(extract(y, 31, 1)));
  }

  /// The hint comes only after the first turns.
  Kind verdict_with(Expr hint) {
    const Options options{.unwind = 2};
    Statistics statistics;
    Task task{.program = program, .options = options, .statistics = statistics};
    unsigned calls = 0;
    task.take_invariants = [&] {
      return std::vector<check::Invariant>(++calls == 4 ? 1 : 0, {.site = head, .formula = hint});
    };
    return run_guess(task).kind;
  }

  Expr x = global("x", word), y = global("y", word), more = global("more", word);
  ir::Site head;
};

TEST_F(Hints, AnInvariantFromElsewhereCompletesTheProof) {
  EXPECT_EQ(verdict_with(ir::boolean(true)), Kind::Unknown);
  EXPECT_EQ(verdict_with(!nonzero(bit_and(x, y))), Kind::True);
}

TEST_F(Hints, ACorruptInvariantGivesUnknown) {
  EXPECT_EQ(verdict_with(ir::boolean(false)), Kind::Unknown);
  EXPECT_EQ(verdict_with(!equal(x, number(0x12345678)) && less(bit_and(x, y), number(2))), Kind::Unknown);
}

TEST(Equalities, FindsTheSumOfCubesAndNothingElse) {
  const ir::Type wide = ir::Type::integer(64, true);
  const Expr n = ir::make_symbol("n", wide), sum = ir::make_symbol("sum", wide);
  const auto cubes_up_to = [](int64_t last) { return last * last * (last + 1) * (last + 1) / 4; };
  Samples samples{{n, sum}};
  for (int64_t i = 0; i < 60; ++i) samples.plain.insert({i, cubes_up_to(i)});
  EXPECT_TRUE(fit_equalities(samples, 3).empty());
  const std::vector<smt::Polynomial> found = fit_equalities(samples, 6);
  ASSERT_EQ(found.size(), 1U);
  for (const int error : {0, 1}) {
    ir::Valuation unseen;
    unseen.set(n, 1000);
    unseen.set(sum, cubes_up_to(1000) + error);
    EXPECT_EQ(unseen(found[0].to_expr()).is_zero(), error == 0);
  }
}

}  // namespace
}  // namespace predicant::engines

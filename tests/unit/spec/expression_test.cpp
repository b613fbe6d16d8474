#include <gtest/gtest.h>

#include "ir/print.h"
#include "ir/walk.h"
#include "spec/expression_parser.h"
#include "support/program_writer.h"
#include "support/random_expressions.h"

namespace predicant::spec {
namespace {

class Expressions : public ::testing::Test, protected testing::ProgramWriter {
 protected:
  Expressions() {
    for (const char* name : {"a", "b", "c"}) global(name, ir::Type::integer(32, true));
    global("u", ir::Type::integer(32, false));
    global("d", ir::Type::floating(64));
    global("p", ir::Type::pointer());
  }

  ir::Expr parse(const std::string& text) { return parse_expression(text, program, 0); }
  std::string reprint(const std::string& text) { return to_c(parse(text), program, 0); }

  std::string complaint(const std::string& text) {
    try {
      return "accepted as " + reprint(text);
    } catch (const ir::InputError& error) {
      return error.what();
    }
  }
};

TEST_F(Expressions, ArePrintedAsAProgrammerWritesThem) {
  for (const char* text :
       {"a < b", "a <= b", "a + b == c", "a == b + 1", "a != 0", "a > 0", "a >= 0", "a < 100", "2 * a <= b",
        "u % 2 == 0", "b == a / 3", "c == (a & b)", "p == NULL", "d < 0.5", "u == (unsigned)(a + b)",
        "a == 1 ==> b > 0", "a > 0 && b > 0", "a == 0 ? b : c"}) {
    EXPECT_EQ(reprint(text), text);
  }
}

TEST_F(Expressions, FollowTheRulesOfCAndAcsl) {
  const std::pair<const char*, const char*> alike[] = {
      {"1 + 2 * 3 << 1", "14"},
      {"-7 / 2", "-3"},
      {"-7 % 2", "-1"},
      {"2147483647 + 1", "0x80000000"},
      {"(unsigned char)-1 + '\\n' + 010", "273"},
      {"0 <= a < b", "0 <= a && a < b"},
      {"a ==> b ==> c", "(a && b) ==> c"},
      {"\\let s = a + b; s - b", "a"},
      {"a /* first */ + b // second", "b + a"},
  };
  for (const auto& [text, meaning] : alike) EXPECT_EQ(parse(text), parse(meaning)) << text;
}

TEST_F(Expressions, FaultsAreNamedWithTheirColumn) {
  const std::pair<std::string, const char*> faults[] = {
      {"a +", "1:4: error: expected an expression"},
      {"a + z", "1:5: error: unknown name 'z'"},
      {"a = 1", "1:3: error: expected an operator"},
      {"a < b > c", "1:7: error: these comparisons do not form a chain"},
      {"d % 2", "1:3: error: '%' cannot be applied to a float"},
      {"*a", "1:2: error: expected a pointer"},
      {"09", "1:1: error: '09' is not a valid constant"},
      {std::string(100'000, '('), "nested more than 256 levels"},
  };
  for (const auto& [text, cause] : faults) {
    EXPECT_NE(complaint(text).find(cause), std::string::npos) << complaint(text);
  }
}

TEST_F(Expressions, ADeepSharedTermPrintsShortAndReadsBack) {
  ir::Expr term = parse("u");
  for (int round = 0; round < 2000; ++round) term = wrap(term * term + parse("a"), term.type());
  const std::string text = to_c(term, program, 0);
  EXPECT_LT(text.size(), 200'000U);
  EXPECT_EQ(parse(text), term);
}

TEST(RoundTrip, WhatIsPrintedReadsBackWithTheSameValues) {
  for (unsigned seed = 0; seed < testing::scaled(200); ++seed) {
    testing::RandomExpressions expressions(seed, seed % 3 == 0);
    for (int count = 0; count < 50; ++count) {
      const testing::Sample sample = expressions.next();
      ir::Program program;
      program.variables = variables_of(sample.expr);
      const std::string text = to_c(sample.expr, program, ir::no_function);
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + text + "\nfrom " + sample.text);
      const ir::Expr parsed = parse_expression(text, program, ir::no_function);
      for (size_t state = 0; state < testing::state_count; ++state) {
        ASSERT_EQ(expressions.state(state)(parsed).to_string(), sample.values[state].to_string());
      }
    }
  }
}

}  // namespace
}  // namespace predicant::spec

#include <gtest/gtest.h>

#include "boolean/parse.h"
#include "boolean/print.h"
#include "unit/boolean/random_program.h"

namespace predicant::boolean {
namespace {

bool same(const std::vector<Statement>& one, const std::vector<Statement>& other) {
  return std::ranges::equal(one, other, [](const Statement& a, const Statement& b) {
    return a.kind == b.kind && a.labels == b.labels && a.targets == b.targets && a.values == b.values &&
           a.condition == b.condition && a.destinations == b.destinations && a.callee == b.callee &&
           same(a.body, b.body) && same(a.otherwise, b.otherwise);
  });
}

bool same(const Program& one, const Program& other) {
  return one.globals == other.globals && one.main == other.main &&
         std::ranges::equal(one.procedures, other.procedures, [](const Procedure& a, const Procedure& b) {
           return a.name == b.name && a.locals == b.locals && a.parameters == b.parameters &&
                  a.results == b.results && a.enforce == b.enforce && same(a.body, b.body);
         });
}

std::string error_in(const std::string& text) {
  try {
    parse(text, "a.bp");
  } catch (const ir::InputError& error) {
    return error.what();
  }
  return "";
}

std::string repeated(const std::string& text, size_t count) {
  std::string result;
  for (; count > 0; --count) result += text;
  return result;
}

TEST(BooleanSyntax, PrintedProgramsAreReadBack) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    const Program program = RandomProgram(seed).generate();
    ASSERT_TRUE(same(program, parse(print(program), "a.bp"))) << print(program);
  }
}

TEST(BooleanSyntax, AnyTextStaysANameOrAComment) {
  Program program{
      .globals = {"c == '}'", "}", "{", "", "T", "_", "end", "a // b", "/*", "\xE9", "9", "a-b$#"},
      .comment = "one\nend */"};
  Statement statement = assume(value_of(Variable::global(0)));
  statement.comment = "x\nassert(F);\rassert(F);";
  program.procedures = {{.name = "main", .body = {statement}, .comment = "a\r\nb"}};
  EXPECT_TRUE(same(program, parse(print(program), "a.bp"))) << print(program);
}

TEST(BooleanSyntax, ThePrinterTellsEqualNamesApart) {
  const Program program{
      .globals = {"x", "x", "a\nb", "a b"},
      .procedures = {{.name = "main"},
                     {.name = "start", .locals = {"x"}, .body = {assume(value_of(Variable::global(0)))}}},
      .main = 1};
  const Program read = parse(print(program), "a.bp");
  EXPECT_EQ(read.globals.size(), 4U);
  EXPECT_EQ(read.main, 1U);
  EXPECT_TRUE(same(read.procedures[1].body, program.procedures[1].body));
}

TEST(BooleanSyntax, OperatorsBindAsDocumented) {
  const Program program = parse("main(a, b, c) begin assume(!a & b | c ^ a = b => c != a); end", "a.bp");
  EXPECT_EQ(print(program, 0, program.procedures[0].body[0].condition),
            "(((!a & b) | c) ^ a) = (b => (c ^ a))");
}

TEST(BooleanSyntax, VariantsMeanTheSame) {
  const Program plain = parse(
      "decl g; bool f() begin return T; end void main() begin decl x;"
      "{1}: x := choose(!x & g, (x | F) = *); if (x) then skip; else if (g) then goto {1}; fi fi x, g := *, "
      "*; _ := f(); end",
      "a.bp");
  const Program varied = parse(
      "\xEF\xBB\xBF/* \xE9 */ dfs bool<1> f() begin return 1 end\r\nmain() begin decl {x}; // \xE9\r\n"
      "1: x := schoose[~x && g, (x || 0) == ?]; if x then print(x, g) elsif g then goto 1 fi; dead x, g; _ "
      ":= f() end decl g;",
      "a.bp");
  EXPECT_TRUE(same(plain, varied)) << print(plain) << print(varied);
}

TEST(BooleanSyntax, ErrorsHaveAPositionAndACause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "1:1: error: there is no procedure 'main'"},
      {"decl a,\r\n  a;", "2:3: error: 'a' is declared twice"},
      {"main(a) begin decl a; end", "1:20: error: 'a' is declared twice"},
      {"main() begin end main() begin end", "1:18: error: the procedure 'main' is defined twice"},
      {"main() begin {x > 0} := T; end", "1:14: error: '{x > 0}' is not declared"},
      {"f(a) begin end main() begin assume(a); end", "1:36: error: 'a' is not declared"},
      {"main() begin L: L: skip; end", "1:17: error: the label 'L' is defined twice"},
      {"f() begin L: skip; end main() begin goto L; end", "1:42: error: there is no label 'L' in 'main'"},
      {"main() begin f(); end", "1:14: error: there is no procedure 'f'"},
      {"main() begin main(T); end", "1:14: error: 'main' takes 0 arguments, but is given 1"},
      {"main(a) begin a := main(a); end", "1:20: error: 'main' has 0 results, but this assigns 1"},
      {"bool main() begin return; end", "1:19: error: 'main' has 1 result, but this returns 0"},
      {"main(a) begin a := T, F; end", "1:15: error: this assigns 2 values to 1 variable"},
      {"main(a) begin a, a := T, F; end", "1:18: error: 'a' is assigned twice"},
      {"main(a) begin a := 'a; end", "1:20: error: a new value"},
      {"main(a) begin a := !main(a); end", "1:21: error: a call cannot be part"},
      {"main(a) begin a := 2; end", "1:20: error: expected an expression, but found '2'"},
      {"main() begin skip skip end", "1:19: error: expected ';'"},
      {"main() begin if T then skip; end", "1:30: error: expected 'fi'"},
      {"main() begin skip; decl a; end", "1:20: error: a procedure has its declarations first"},
      {"main() begin L: start_thread goto L; end", "1:17: error: 'start_thread' is for threads"},
      {"main() begin end_thread; end", "1:14: error: 'end_thread' is for threads"},
      {"main() begin atomic_begin; end", "1:14: error: 'atomic_begin' is for threads"},
      {"main() begin atomic_end; end", "1:14: error: 'atomic_end' is for threads"},
      {"decl {a;", "1:6: error: this '{' is never closed"},
      {"/* a", "1:1: error: this comment is never closed"},
      {"decl \xE9;", "1:6: error: unexpected byte 0xE9"},
      {"bool<99999999999999999999> f", "1:6: error: more than 10000 results"}};
  for (const auto& [text, error] : cases)
    EXPECT_EQ(error_in(text).substr(0, error.size() + 5), "a.bp:" + error);
}

TEST(BooleanSyntax, NestingIsLimitedButLengthIsNot) {
  for (const std::string opening : {"assume", "assume(!", "assume(T => ", "if T then ", "while T do "}) {
    const size_t start = opening.starts_with("assume(") ? 7 : 0;
    const std::string level = opening == "assume" ? "(" : opening.substr(start);
    EXPECT_NE(error_in("main() begin " + opening + repeated(level, 100'000)).find("nested more than 1000"),
              std::string::npos)
        << opening;
  }
  EXPECT_NE(error_in("main() begin if T then " + repeated("elsif T then ", 100'000)).find("nested"),
            std::string::npos);
  EXPECT_EQ(error_in("main(a) begin assume(a" + repeated(" & a", 100'000) + "); end"), "");
}

}  // namespace
}  // namespace predicant::boolean

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "spec/rules.h"
#include "spec/rules/parser.h"

namespace predicant::spec {
namespace {

using frontend::Rule;

std::string complaint(const std::string& text) {
  try {
    parse_rule(text, "r.slic");
  } catch (const ir::InputError& error) {
    return error.what();
  }
  return "";
}

size_t choices_in(const std::string& body) {
  const Rule rule = parse_rule("f.entry { " + body + " }", "r.slic");
  return std::ranges::count(rule.marks, Rule::Mark::Choice, [](const auto& mark) { return mark.second; });
}

TEST(RuleParser, FindsTheParts) {
  const Rule rule = parse_rule(
      "version 1\nstate { int a = 1, *b, c[2] = {1, 2}; enum { X, Y } d = Y; }\n"
      "f.call, state.return { a = $3 + $1; /* $2 } */ }\ng.exit { if ($return) abort \"} $9\"; }",
      "r.slic");
  EXPECT_EQ(rule.state_names, (std::set<std::string>{"a", "b", "c", "d"}));
  ASSERT_EQ(rule.handlers.size(), 3U);
  EXPECT_EQ(rule.handlers[0].name(), "f.entry");
  EXPECT_EQ(rule.handlers[1].name(), "state.exit");
  EXPECT_EQ(rule.handlers[1].arguments.size(), 2U);
  EXPECT_EQ(rule.handlers[1].arguments.at(3).to_string(), "r.slic:3:28");
  EXPECT_TRUE(rule.handlers[2].result.known());
  EXPECT_TRUE(rule.handlers[2].arguments.empty());
}

TEST(RuleParser, TellsAChoiceFromOtherStars) {
  EXPECT_EQ(choices_in("if (*) (a) = 1; if (a && * || !*) a = * ? 1 : 2; while ((*)) {}"), 5U);
  EXPECT_EQ(choices_in("a = *$1 * *(int *)$2; if ($3 == (int (*)(void))0 || (int (*)[2])$1) a *= 2;"), 0U);
}

TEST(RuleParser, PlacesEachError) {
  for (const auto& [text, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "1:1: error: this rule has no handler"},
           {"version 2", "1:9: error: expected `version 1`"},
           {"f.enter {}", "1:3: error: expected 'entry' or 'exit'"},
           {"f.entry {\r\n if (a) {", "2:9: error: this '{' is never closed"},
           {"f.entry {\r (] }", "2:3: error: expected ')'"},
           {"f.entry { a = $return; }", "1:15: error: $return has no value yet"},
           {"f.entry { a = $0; }", "1:15: error: expected $return, or an argument"},
           {"f.entry { a = $99999999999; }", "1:15: error: expected $return, or an argument"},
           {"f.entry { a = *; }", "1:15: error: in a handler"},
           {"f.entry { abort; }", "1:16: error: expected a message"},
           {"f.entry { abort \"a\" }", "1:21: error: expected ';'"},
           {"f.entry { abort \"a; }", "1:17: error: this literal is not closed"},
           {"f.entry {}\nf.call {}", "2:1: error: f.entry already has a handler, on line 1"},
           {"state {} state {}", "1:10: error: a rule has only one state block"},
           {"state { int a = $1; }", "1:17: error: only a handler"},
           {"#include <a.h>", "1:1: error: a rule has no directives"}}) {
    EXPECT_TRUE(complaint(text).starts_with(std::string("r.slic:") + expected)) << complaint(text);
  }
}

TEST(RuleParser, RefusesWhatIsPastALimit) {
  std::string handlers;
  for (size_t count = 0; count < rule_limits::handlers; ++count)
    handlers += "f" + std::to_string(count) + ".exit {}";
  EXPECT_EQ(complaint(handlers), "");
  for (const std::string& text : {handlers + "g.exit {}", "f.exit {" + std::string(rule_limits::nesting, '('),
                                  "f.exit {" + std::string(rule_limits::block_tokens + 1, ';') + "}",
                                  std::string(rule_limits::file_bytes + 1, ' ')}) {
    EXPECT_NE(complaint(text).find("the limit of"), std::string::npos) << complaint(text);
  }
}

TEST(RuleParser, DamagedRulesGiveARuleOrAnErrorWithAPosition) {
  std::mt19937 random(1);
  const std::string letters = "{}()[]*$;\"'.,/\\\n a1";
  for (const Rule& rule : read_rules({"stdio", "posix-fd", "pthread-mutex", "spinlock"})) {
    for (int round = 0; round < 100; ++round) {
      std::string text = rule.text;
      for (int edit = 0; edit < 3; ++edit) text[random() % text.size()] = letters[random() % letters.size()];
      const std::string error = complaint(text);
      EXPECT_TRUE(error.empty() || error.starts_with("r.slic:")) << error;
    }
  }
}

}  // namespace
}  // namespace predicant::spec

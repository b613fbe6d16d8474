#include "spec/rules/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "spec/rules/tokens.h"

namespace predicant::spec {
namespace {

using frontend::Rule;
using Kind = RuleToken::Kind;

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

class RuleParser {
 public:
  RuleParser(std::string_view text, std::string_view file)
      : rule_{.file = file, .text = std::string(text)}, tokens_(split_rule(rule_.text, file)) {}

  Rule parse() {
    if (is(0, {"version"}) && !is(1, {"."})) version();
    while (at(next_).kind != Kind::End) is(next_, {"state"}) && !is(next_ + 1, {"."}) ? state() : handlers();
    if (rule_.handlers.empty()) fail(next_, "this rule has no handler, such as `f.entry { ... }`");
    return std::move(rule_);
  }

 private:
  const RuleToken& at(size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  bool is(size_t index, std::initializer_list<std::string_view> texts) const {
    return std::ranges::count(texts, at(index).text) != 0;
  }
  bool accept(std::string_view text) {
    const bool is_there = is(next_, {text});
    if (is_there) ++next_;
    return is_there;
  }
  [[noreturn]] void fail(size_t index, const std::string& cause) const {
    throw ir::InputError(at(index).position, cause);
  }

  void version() {
    if (!is(1, {"1"})) fail(1, "expected `version 1`, the only version of the rule language");
    next_ = 2;
    accept(";");
  }

  /// Takes `{ ... }`, and returns the index of its first inner token.
  size_t block(Rule::Block& found) {
    if (!is(next_, {"{"})) fail(next_, "expected '{'");
    const size_t first = next_ + 1;
    std::vector<size_t> open;
    do {
      const RuleToken& token = at(next_);
      if (token.kind == Kind::End)
        fail(open.back(), fmt::format("this '{}' is never closed", at(open.back()).text));
      if (token.kind == Kind::Word) found.words.emplace(token.text);
      if (openers.find(token.text[0]) != std::string_view::npos) {
        open.push_back(next_);
      } else if (closers.find(token.text[0]) != std::string_view::npos) {
        const char expected = closers[openers.find(at(open.back()).text[0])];
        if (token.text[0] != expected) fail(next_, fmt::format("expected '{}'", expected));
        open.pop_back();
      }
      if (open.size() > rule_limits::nesting)
        fail(next_, fmt::format("brackets are nested deeper than the limit of {}", rule_limits::nesting));
      if (next_ > first + rule_limits::block_tokens)
        fail(next_, fmt::format("a block is longer than the limit of {} tokens", rule_limits::block_tokens));
      ++next_;
    } while (!open.empty());
    found.begin = at(first - 1).offset + 1;
    found.end = at(next_ - 1).offset;
    return first;
  }

  void state() {
    if (rule_.state.end != 0) fail(next_, "a rule has only one state block");
    ++next_;
    int depth = 0;
    bool is_in_initialiser = false;
    for (size_t index = block(rule_.state); index + 1 < next_; ++index) {
      if (at(index).text.starts_with('$')) fail(index, "only a handler has arguments and a result");
      if (at(index).kind == Kind::Word && depth == 0 && !is_in_initialiser &&
          is(index + 1, {"=", ",", ";", "["}))
        rule_.state_names.emplace(at(index).text);
      if (depth == 0 && is(index, {"*"}) && is(index - 1, {"="}) && is(index + 1, {",", ";"}))
        mark(index, Rule::Mark::Choice);
      if (is(index, {"(", "[", "{"})) ++depth;
      if (is(index, {")", "]", "}"})) --depth;
      if (depth == 0 && is(index, {"=", ",", ";"})) is_in_initialiser = is(index, {"="});
    }
    accept(";");
  }

  Rule::Handler event() {
    const RuleToken& name = at(next_);
    if (name.kind != Kind::Word || !is(next_ + 1, {"."}))
      fail(next_, "expected `state { ... }`, or a handler such as `f.entry { ... }`");
    if (!is(next_ + 2, {"entry", "call", "exit", "return"}))
      fail(next_ + 2, "expected 'entry' or 'exit' (or 'call' or 'return')");
    Rule::Handler handler{std::string(name.text), is(next_ + 2, {"exit", "return"}), name.position,
                          name.offset};
    if (const auto [earlier, is_new] = lines_.try_emplace(handler.name(), name.position.line); !is_new)
      fail(next_, fmt::format("{} already has a handler, on line {}", handler.name(), earlier->second));
    if (lines_.size() > rule_limits::handlers)
      fail(next_, fmt::format("there are more handlers than the limit of {}", rule_limits::handlers));
    next_ += 3;
    return handler;
  }

  /// Several events may share one body.
  void handlers() {
    std::vector<Rule::Handler> group = {event()};
    while (accept(",")) group.push_back(event());
    Rule::Handler shared;
    for (size_t index = block(shared.body); index + 1 < next_; ++index) examine(index, shared);
    for (Rule::Handler& handler : group) {
      if (shared.result.known() && !handler.at_exit)
        throw ir::InputError(shared.result, "$return has no value yet in " + handler.name());
      handler.body = shared.body;
      handler.arguments = shared.arguments;
      handler.result = shared.result;
      rule_.handlers.push_back(std::move(handler));
    }
    accept(";");
  }

  void examine(size_t index, Rule::Handler& handler) {
    const bool is_field = is(index - 1, {".", "->"});
    if (at(index).text.starts_with('$')) {
      placeholder(index, handler);
    } else if (is_choice(index)) {
      mark(index, Rule::Mark::Choice);
    } else if (is(index, {"abort"}) && !is_field) {
      abort_statement(index);
    } else if (is(index, {"halt"}) && is(index + 1, {";"}) &&
               is(index - 1, {"{", "}", ";", ")", ":", "else", "do"})) {
      mark(index, Rule::Mark::Halt);
    }
  }

  void mark(size_t index, Rule::Mark meaning) { rule_.marks[at(index).offset] = meaning; }

  void placeholder(size_t index, Rule::Handler& handler) const {
    const RuleToken& token = at(index);
    if (token.text == "$return") {
      if (!handler.result.known()) handler.result = token.position;
      return;
    }
    unsigned number = 0;
    std::from_chars(token.text.data() + 1, token.text.data() + token.text.size(), number);
    if (number == 0 || number > rule_limits::argument || token.text != "$" + std::to_string(number))
      fail(index, fmt::format("expected $return, or an argument from $1 to ${}", rule_limits::argument));
    handler.arguments.try_emplace(number, token.position);
  }

  /// A `*` without operands, unless it is part of a type such as `int (*)(void)`.
  bool is_choice(size_t index) const {
    if (!is(index, {"*"}) || !is(index - 1, {"(", "!", "&&", "||", "="}) ||
        !is(index + 1, {")", "&&", "||", "?", ";"}))
      return false;
    if (is(index - 1, {"="}) && is(index + 1, {";"}))
      fail(index, "in a handler, `*` stands only as a condition");
    return !is(index + 1, {")"}) || !is(index + 2, {"(", "["}) || is(index - 2, {"if", "while"}) ||
           !is(index - 1, {"("});
  }

  void abort_statement(size_t index) {
    const bool is_bracketed = is(index + 1, {"("});
    const size_t message = index + (is_bracketed ? 2 : 1);
    size_t end = message;
    while (at(end).kind == Kind::String) ++end;
    if (end == message) fail(end, "expected a message, as in `abort \"why\";`");
    if (!is(end, {is_bracketed ? ")" : ";"})) fail(end, is_bracketed ? "expected ')'" : "expected ';'");
    mark(index, is_bracketed ? Rule::Mark::Abort : Rule::Mark::AbortAndOpen);
    if (!is_bracketed) mark(end, Rule::Mark::CloseAbort);
  }

  Rule rule_;
  std::vector<RuleToken> tokens_;
  size_t next_ = 0;
  std::map<std::string, unsigned> lines_;  ///< Of the handlers, by name.
};

}  // namespace

Rule parse_rule(std::string_view text, std::string_view file) {
  file = ir::intern(file);
  if (text.size() > rule_limits::file_bytes) {
    throw ir::InputError({file, 1, 1}, fmt::format("the rule is larger than the limit of {} MiB",
                                                   rule_limits::file_bytes >> 20));
  }
  return RuleParser(text, file).parse();
}

}  // namespace predicant::spec

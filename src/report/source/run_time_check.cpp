#include "report/source/run_time_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "ir/names.h"

namespace predicant::report {
namespace {

constexpr size_t most_old_arguments = 8;

enum Rank : uint8_t {
  None,
  Equivalence,
  Implication,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Comparison,
  Shift,
  Sum,
  Product
};

constexpr std::pair<std::string_view, Rank> ranks[] = {{"<==>", Equivalence},
                                                       {"==>", Implication},
                                                       {"||", Or},
                                                       {"&&", And},
                                                       {"|", BitOr},
                                                       {"^", BitXor},
                                                       {"&", BitAnd},
                                                       {"==", Comparison},
                                                       {"!=", Comparison},
                                                       {"<", Comparison},
                                                       {"<=", Comparison},
                                                       {">", Comparison},
                                                       {">=", Comparison},
                                                       {"<<", Shift},
                                                       {">>", Shift},
                                                       {"+", Sum},
                                                       {"-", Sum},
                                                       {"*", Product},
                                                       {"/", Product},
                                                       {"%", Product}};

struct Term {
  std::string code;
  std::set<std::string> variables;  ///< The bound ones that it mentions.
  /// If it is a bound variable plus something free of them: that variable, and the rest as in ` - 1`.
  std::string variable, addend;
};

/// `low <= high`.
struct Order {
  Term low, high;
};

struct Code : Term {
  std::vector<Order> if_true, if_false;  ///< What follows from each outcome.
  std::string range_end;  ///< For `p + (first .. last)`, whose code is `p + first`: `p + last`.
};

std::string wide(const Term& term) {
  return "HARNESS_WIDE(" + term.code + ")";
}

template <typename Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

Code made_of(std::string code, std::initializer_list<const Term*> parts) {
  Code made{{.code = std::move(code)}};
  for (const Term* part : parts) made.variables.insert(part->variables.begin(), part->variables.end());
  return made;
}

/// A limit of the variable that mentions none of the `unknown` ones, by way of those if need be.
std::optional<std::string> limit_of(const std::string& variable, bool is_upper,
                                    const std::vector<Order>& orders, const std::set<std::string>& unknown,
                                    std::set<std::string>& tried) {
  if (!tried.insert(variable).second) return std::nullopt;
  for (const auto& [low, high] : orders) {
    const Term& own = is_upper ? low : high;
    const Term& other = is_upper ? high : low;
    if (own.variable != variable) continue;
    std::optional<std::string> limit;
    if (std::ranges::none_of(other.variables, [&](const auto& name) { return unknown.contains(name); })) {
      limit = wide(other);
    } else if (!other.variable.empty()) {
      limit = limit_of(other.variable, is_upper, orders, unknown, tried);
      if (limit) *limit += other.addend;
    }
    if (limit) return own.addend.empty() ? *limit : *limit + " - (0" + own.addend + ")";
  }
  return std::nullopt;
}

class Translator {
 public:
  explicit Translator(Lexemes lexemes) : rest_(lexemes) {}

  RunTimeCheck run() {
    check_.condition = conditional().code;
    if (!rest_.empty()) refuse();
    return check_;
  }

 private:
  [[noreturn]] void refuse() const {
    throw Refusal(rest_.empty() ? "it ends early" : fmt::format("'{}' has no equal in C", rest_[0].text));
  }
  bool sees(std::string_view text) const { return !rest_.empty() && rest_[0].is(text); }
  std::string take() {
    if (rest_.empty()) refuse();
    return std::string(std::exchange(rest_, rest_.subspan(1))[0].text);
  }
  bool accept(std::string_view text) { return sees(text) && !take().empty(); }
  void expect(std::string_view text) {
    if (!accept(text)) refuse();
  }
  Rank next_rank() const {
    const auto* found = std::ranges::find_if(ranks, [&](const auto& each) { return sees(each.first); });
    return found != std::end(ranks) ? found->second : None;
  }

  Code conditional() {
    Code condition = binary(Equivalence);
    if (!accept("?")) return condition;
    const Code then = conditional();
    expect(":");
    const Code otherwise = conditional();
    return made_of(fmt::format("({} ? {} : {})", condition.code, wide(then), wide(otherwise)),
                   {&condition, &then, &otherwise});
  }

  Code binary(int lowest) {
    Code left = unary();
    for (Rank rank = None; (rank = next_rank()) >= lowest;) {
      if (rank == Comparison) {
        left = comparisons(left);
        continue;
      }
      const std::string symbol = take();
      const Code right = binary(rank == Implication ? rank : rank + 1);
      left = rank <= And ? connected(left, rank, right) : computed(left, symbol, right);
    }
    return left;
  }

  static Code negated(Code operand) {
    operand.code = "!" + operand.code;
    operand.variable.clear();
    std::swap(operand.if_true, operand.if_false);
    return operand;
  }

  static Code connected(Code left, Rank rank, const Code& right) {
    if (rank == Equivalence)
      return made_of(fmt::format("(!{} == !{})", left.code, right.code), {&left, &right});
    if (rank == Implication) left = negated(left);
    Code whole =
        made_of(fmt::format("({} {} {})", left.code, rank == And ? "&&" : "||", right.code), {&left, &right});
    const auto known = rank == And ? &Code::if_true : &Code::if_false;
    whole.*known = left.*known;
    append(whole.*known, right.*known);
    return whole;
  }

  static Code computed(const Code& left, const std::string& symbol, const Code& right) {
    const auto applied = [&](const std::string& operand) {
      return fmt::format("({} {} {})", wide(left), symbol, operand);
    };
    Code whole = made_of(applied(right.code), {&left, &right});
    if (!right.range_end.empty()) whole.range_end = applied(right.range_end);
    if (!left.variable.empty() && right.variables.empty() && (symbol == "+" || symbol == "-")) {
      whole.variable = left.variable;
      whole.addend = fmt::format("{} {} {}", left.addend, symbol, wide(right));
    }
    return whole;
  }

  Code comparisons(Code left) {
    std::optional<Code> chain;
    while (next_rank() == Comparison) {
      const std::string symbol = take();
      const Code right = binary(Shift);
      Code link = made_of(fmt::format("({} {} {})", wide(left), symbol, wide(right)), {&left, &right});
      const Order rising{left, right};
      const Order falling{right, left};
      if (symbol[0] == '<' || symbol[0] == '>') {
        link.if_true = {symbol[0] == '<' ? rising : falling};
        link.if_false = {symbol[0] == '<' ? falling : rising};
      } else {
        (symbol == "==" ? link.if_true : link.if_false) = {rising, falling};
      }
      chain = chain ? connected(*chain, And, link) : link;
      left = right;
    }
    return chain.value_or(left);
  }

  /// A name in parentheses is a type if an operand follows.
  std::optional<std::string> take_cast() {
    if (!sees("(")) return std::nullopt;
    const size_t end = closing_bracket(rest_, 0);
    const Lexemes inside = rest_.subspan(1, end - 1);
    const bool precedes_operand =
        end + 1 < rest_.size() && (rest_[end + 1].kind != Lexeme::Kind::Symbol || rest_[end + 1].is("("));
    if (inside.empty() || !(ir::is_type_keyword(inside[0].text) || inside.back().is("*") || precedes_operand))
      return std::nullopt;
    std::string cast;
    for (size_t index = 0; index <= end; ++index) cast += take() + " ";
    return cast == "( integer ) " ? "(harness_integer)" : cast;
  }

  Code unary() {
    if (accept("!")) return negated(unary());
    std::optional<std::string> prefix = take_cast();
    const bool computes = !prefix && (sees("-") || sees("+") || sees("~"));
    if (computes || (!prefix && (sees("*") || sees("&")))) prefix = take();
    if (!prefix) return postfix();
    const Code operand = unary();
    Code whole = made_of("(" + *prefix + (computes ? wide(operand) : operand.code) + ")", {&operand});
    if (prefix == "&") whole.range_end = operand.range_end.empty() ? "" : "(&" + operand.range_end + ")";
    return whole;
  }

  Code postfix() {
    for (Code base = primary();;) {
      if (accept("[")) {
        const Code index = term_or_range("]");
        const std::string last = index.range_end.empty() ? "" : base.code + "[" + index.range_end + "]";
        base = made_of(base.code + "[" + index.code + "]", {&base, &index});
        base.range_end = last;
      } else if (sees(".") || sees("->")) {
        base.code += take();
        base.code += take();
      } else {
        return base;
      }
    }
  }

  Code term_or_range(std::string_view closer) {
    Code first = conditional();
    if (accept("..")) {
      const Code last = conditional();
      first = made_of(first.code, {&first, &last});
      first.range_end = last.code;
    }
    expect(closer);
    return first;
  }

  Code primary() {
    if (accept("(")) return term_or_range(")");
    if (sees("\\forall") || sees("\\exists")) return quantified();
    if (sees("\\valid") || sees("\\valid_read") || sees("\\separated")) return about_memory();
    if (accept("\\old")) return old_value(false);
    if (accept("\\at")) return old_value(true);
    if (accept("\\true")) return {{"1"}};
    if (accept("\\false")) return {{"0"}};
    if (accept("\\null") || accept("NULL")) return {{"((void *)0)"}};
    if (accept("\\result")) return {{"harness_result", {"harness_result"}}};
    if (rest_.empty() || rest_[0].kind == Lexeme::Kind::Symbol || rest_[0].text.starts_with('\\')) refuse();
    Code atom{{take()}};
    if (std::ranges::count(bound_, atom.code) != 0) return {{atom.code, {atom.code}, atom.code}};
    if (!sees("(")) return atom;
    // A macro or `sizeof` takes its operands as they are.
    for (size_t count = closing_bracket(rest_, 0) + 1; count > 0; --count) {
      if (rest_[0].text.starts_with('\\') || sees("==>") || sees("<==>")) refuse();
      if (std::ranges::count(bound_, rest_[0].text) != 0) atom.variables.emplace(rest_[0].text);
      atom.code += " " + take();
    }
    atom.code = "(" + atom.code + ")";
    return atom;
  }

  Code quantified() {
    const bool is_universal = take() == "\\forall";
    std::vector<std::string> names;
    while (!accept(";")) {
      const std::string word = take();
      if (sees(",") || sees(";")) names.push_back(word);
    }
    append(bound_, names);
    const Code body = conditional();
    bound_.resize(bound_.size() - names.size());

    const Code sought = is_universal ? negated(body) : body;
    std::set<std::string> unknown(names.begin(), names.end());
    Code whole = made_of("({ int harness_found = 0; ", {&body});
    for (const std::string& name : names) {
      const auto limit = [&](bool is_upper) {
        std::set<std::string> tried;
        return limit_of(name, is_upper, sought.if_true, unknown, tried);
      };
      const std::optional<std::string> low = limit(false);
      const std::optional<std::string> high = limit(true);
      if (!low || !high) throw Refusal(fmt::format("it gives {} no {} bound", name, low ? "upper" : "lower"));
      whole.code += fmt::format("for (harness_integer {0} = {1}; !harness_found && {0} <= {2}; ++{0}) ", name,
                                *low, *high);
      unknown.erase(name);
      whole.variables.erase(name);
    }
    whole.code +=
        fmt::format("if ({}) harness_found = 1; {}harness_found; }})", sought.code, is_universal ? "!" : "");
    return whole;
  }

  Code about_memory() {
    const std::string keyword = take();
    const bool is_separation = keyword == "\\separated";
    const std::string test = keyword == "\\valid" ? "harness_is_writable" : "harness_is_readable";
    expect("(");
    Code whole{{"(1"}};
    std::vector<std::string> spans;
    do {
      const Code range = conditional();
      const std::string span =
          fmt::format("{}, {} + 1", range.code, range.range_end.empty() ? range.code : range.range_end);
      if (!is_separation) whole.code += " && " + test + "(" + span + ")";
      for (const std::string& other : spans)
        whole.code += " && harness_are_apart(" + other + ", " + span + ")";
      spans.push_back(span);
      whole.variables.insert(range.variables.begin(), range.variables.end());
    } while (accept(","));
    expect(")");
    check_.tests_validity = check_.tests_validity || !is_separation;
    whole.code += ")";
    return whole;
  }

  /// The process that keeps the old state knows nothing of the present, so it is sent the values that it
  /// needs.
  Code old_value(bool has_label) {
    if (!sees("(")) refuse();
    const Lexeme& last = rest_[closing_bracket(rest_, 0) - 1];
    const bool is_present = has_label && last.is("Here");
    if (has_label && !is_present && !last.is("Pre") && !last.is("Old"))
      throw Refusal(fmt::format("a harness does not keep the state at {}", last.text));
    take();
    const bool was_in_past = std::exchange(is_in_past_, !is_present);
    Code value = conditional();
    is_in_past_ = was_in_past;
    if (has_label && accept(",")) take();
    expect(")");
    if (was_in_past != is_present) return value;
    if (is_present) {
      const std::string name = fmt::format("harness_now_{}", present_values_.size());
      present_values_.emplace_back(name, value.code);
      return {{name, {name}}};
    }
    return asked_of_past(value);
  }

  Code asked_of_past(const Code& value) {
    if (value.variables.size() > most_old_arguments) throw Refusal("an old value depends on too much");
    std::string present;
    for (const auto& [name, code] : std::exchange(present_values_, {}))
      present += fmt::format("__auto_type {} = {}; ", name, code);
    std::string received;
    std::string arguments;
    size_t count = 0;
    for (const std::string& name : value.variables) {
      received += fmt::format("harness_integer {} = harness_question[{}]; ", name, ++count);
      arguments += ", HARNESS_NUMBER(" + name + ")";
    }
    check_.old_values.push_back("({ " + received + wide(value) + "; })");
    return made_of(fmt::format("({{ {}HARNESS_OLD({}, {}{}); }})", present, wide(value),
                               check_.old_values.size() - 1, arguments),
                   {&value});
  }

  Lexemes rest_;
  std::vector<std::string> bound_;
  std::vector<std::pair<std::string, std::string>> present_values_;  ///< Those under the `\old` that is open.
  bool is_in_past_ = false;
  RunTimeCheck check_;
};

}  // namespace

RunTimeCheck run_time_check(Lexemes predicate) {
  return Translator(predicate).run();
}

}  // namespace predicant::report

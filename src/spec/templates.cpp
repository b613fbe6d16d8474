// Sets and `\comparisons` are expanded as tokens before a template is parsed, since their predicates may name
// the variables that the template binds.
#include "spec/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/loops.h"
#include "ir/holes.h"
#include "spec/expression/parser.h"
#include "spec/source_text.h"

namespace predicant::spec {
namespace {

using ir::InputError;
using Phrase = std::vector<Token>;

constexpr unsigned format_version = 1;
constexpr size_t most_predicates = 2000;
constexpr size_t most_tokens = 100'000;
constexpr size_t most_tokens_in_all = 2'000'000;

/// The loops that a template is for: those at a place, or without a line, all others.
struct Selector {
  ir::Position written;
  unsigned line = 0, column = 0;

  bool matches(const ir::Position& loop) const {
    return line == 0 || (loop.line == line && (column == 0 || loop.column == column));
  }
};

class TemplateReader {
 public:
  TemplateReader(const std::string& path, const ir::Program& program, std::vector<std::string>& notes)
      : tokens_(read_source_text(path), {ir::intern(path), 1, 1}), program_(program), notes_(notes) {}

  std::map<ir::Site, ir::Expr> read() {
    check_version(tokens_, "template", format_version);
    while (!tokens_.at_end()) {
      if (tokens_.peek().is("set") && tokens_.peek(1).is_name()) {
        read_set();
      } else {
        read_block();
      }
    }
    by_line_.merge(by_function_);
    return std::move(by_line_);
  }

 private:
  void read_set() {
    tokens_.take();
    const Token& name = tokens_.take();
    tokens_.expect("{");
    Phrase predicates = take_phrase(false);
    tokens_.expect("}");
    if (!predicates.empty() && predicates.back().is(",")) predicates.pop_back();
    if (predicates.empty()) throw InputError(name.position, "the set '" + name.text + "' is empty");
    if (!sets_.emplace("$" + name.text, std::move(predicates)).second)
      throw InputError(name.position, "the set '" + name.text + "' is already defined");
  }

  void read_block() {
    const Token& name = tokens_.peek();
    if (!name.is_name()) throw tokens_.expected("'set' or the name of a function");
    const std::vector<ir::FunctionId> functions = take_functions(tokens_, program_);
    if (functions.empty()) {
      notes_.push_back(fmt::format("{}: no run calls '{}'; its templates are ignored",
                                   name.position.to_string(), name.text));
    }
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      const Selector selector = take_selector();
      Phrase formula = take_phrase(true);
      formula.push_back(tokens_.peek());
      if (!tokens_.accept(",") && !tokens_.peek().is("}")) throw tokens_.expected("an operator, ',' or '}'");
      size_t loops = 0;
      for (const ir::FunctionId function : functions) loops += assign(function, selector, formula);
      if (loops == 0 && !functions.empty()) throw no_such_loop(name.text, functions, selector);
    }
  }

  Selector take_selector() {
    Selector selector{tokens_.peek().position};
    if (tokens_.accept("loop")) {
      selector.line = tokens_.take_count("a line", UINT32_MAX);
      if (tokens_.accept("column")) selector.column = tokens_.take_count("a column", UINT32_MAX);
    } else if (!tokens_.accept("loops")) {
      throw tokens_.expected("'loop', 'loops' or '}'");
    }
    tokens_.expect(":");
    return selector;
  }

  std::vector<ir::Site> loops_of(ir::FunctionId function) const {
    std::vector<ir::Site> heads;
    const analysis::LoopStructure structure(program_.functions[function]);
    for (const ir::LocationId location : structure.order()) {
      if (structure.is_head(location) && program_.at({function, location}).position.known())
        heads.push_back({function, location});
    }
    return heads;
  }

  InputError no_such_loop(const std::string& name, const std::vector<ir::FunctionId>& functions,
                          const Selector& selector) const {
    std::set<unsigned> lines;
    for (const ir::FunctionId function : functions) {
      for (const ir::Site head : loops_of(function)) lines.insert(program_.at(head).position.line);
    }
    if (lines.empty()) return {selector.written, "'" + name + "' has no loop"};
    return {selector.written,
            fmt::format("'{}' has no loop there; its loops begin at line {}", name, fmt::join(lines, ", "))};
  }

  /// Returns the number of loops that are selected.
  size_t assign(ir::FunctionId function, const Selector& selector, const Phrase& formula) {
    size_t count = 0;
    for (const ir::Site head : loops_of(function)) {
      const ir::Position& position = program_.at(head).position;
      if (!selector.matches(position)) continue;
      ++count;
      if (!(selector.line == 0 ? by_function_ : by_line_).emplace(head, parse(formula, head)).second)
        throw InputError(selector.written,
                         fmt::format("the loop at line {} already has a template", position.line));
    }
    return count;
  }

  /// The last token is the one that follows the formula.
  ir::Expr parse(const Phrase& formula, ir::Site head) {
    const ir::Position& start = formula.front().position;
    spend(formula.size(), start);
    Tokens tokens(formula);
    const ir::Expr parsed = Parser(tokens, program_, head.function)
                                .allow_holes()
                                .at_line(program_.at(head).position.line)
                                .condition();
    if (tokens.place() + 1 != formula.size()) throw tokens.expected("an operator, ',' or '}'");
    const std::optional<std::vector<ir::Expr>> literals = ir::strengthening_literals(parsed);
    if (!literals) {
      throw InputError(
          start, "a hole of this template is both positive and negative, as under '<==>' or before '?'");
    }
    if (literals->size() > most_predicates) {
      throw InputError(start,
                       fmt::format("the holes of this template have {} predicates, but the limit is {}",
                                   literals->size(), most_predicates));
    }
    return parsed;
  }

  /// Takes and expands the tokens up to a brace or, if asked, a comma that separates neither arguments nor
  /// bound variables.
  Phrase take_phrase(bool ends_at_comma) {
    Phrase phrase;
    int depth = 0;
    bool is_in_binder = false;
    while (!tokens_.at_end() && !tokens_.peek().is("}") &&
           !(ends_at_comma && depth <= 0 && !is_in_binder && tokens_.peek().is(","))) {
      const Token& token = tokens_.take();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      is_in_binder = token.is("\\forall") || token.is("\\exists") || (is_in_binder && !token.is(";"));
      if (token.is("\\comparisons")) {
        add_comparisons(phrase, token.position);
      } else if (const auto set = sets_.find(token.text); set != sets_.end() && token.is(set->first)) {
        add(phrase, set->second, token.position);
      } else if (token.kind == Token::Kind::Identifier && token.text.starts_with('$')) {
        throw InputError(token.position, "no set '" + token.text.substr(1) + "' is defined before this");
      } else {
        add(phrase, {token}, token.position);
      }
    }
    return phrase;
  }

  /// Each in parentheses.
  std::vector<Phrase> take_terms() {
    std::vector<Phrase> terms;
    do {
      const ir::Position position = tokens_.peek().position;
      Phrase term{{Token::Kind::Symbol, "(", position}};
      for (int depth = 0; !tokens_.at_end() && !tokens_.peek().is("}");) {
        const Token& next = tokens_.peek();
        if (depth == 0 && (next.is(",") || next.is(";") || next.is(")"))) break;
        depth += next.is("(") ? 1 : next.is(")") ? -1 : 0;
        term.push_back(tokens_.take());
      }
      if (term.size() == 1) throw tokens_.expected("a term");
      term.push_back({Token::Kind::Symbol, ")", position});
      terms.push_back(std::move(term));
    } while (tokens_.accept(","));
    return terms;
  }

  /// `x - y == c` is the conjunction of two of these, so a hole can say it too.
  void add_comparisons(Phrase& phrase, const ir::Position& position) {
    const auto word = [&](Token::Kind kind, const char* text) { return Token{kind, text, position}; };
    const auto symbol = [&](const char* text) { return Phrase{word(Token::Kind::Symbol, text)}; };
    const Token one = word(Token::Kind::Number, "1");
    std::vector<Phrase> constants{{symbol("-")[0], one}, {word(Token::Kind::Number, "0")}, {one}};
    tokens_.expect("(");
    const std::vector<Phrase> terms = take_terms();
    if (tokens_.accept(";")) constants = take_terms();
    tokens_.expect(")");
    if (terms.size() < 2) throw InputError(position, "\\comparisons takes at least 2 terms");
    for (size_t first = 0; first < terms.size(); ++first) {
      for (size_t second = first + 1; second < terms.size(); ++second) {
        for (const Phrase& constant : constants) {
          for (const char* relation : {"<", "<=", ">", ">=", "!="}) {
            for (const Phrase& part :
                 {terms[first], symbol("-"), terms[second], symbol(relation), constant, symbol(",")})
              add(phrase, part, position);
          }
        }
      }
    }
    phrase.pop_back();
  }

  void add(Phrase& phrase, const Phrase& more, const ir::Position& position) {
    if (phrase.size() + more.size() > most_tokens)
      throw InputError(position,
                       fmt::format("this template or set expands to more than {} tokens", most_tokens));
    spend(more.size(), position);
    phrase.insert(phrase.end(), more.begin(), more.end());
  }

  void spend(size_t tokens, const ir::Position& position) {
    spent_ += tokens;
    if (spent_ > most_tokens_in_all)
      throw InputError(position, fmt::format("the file expands to more than {} tokens", most_tokens_in_all));
  }

  Tokens tokens_;
  const ir::Program& program_;
  std::vector<std::string>& notes_;
  std::map<std::string, Phrase> sets_;
  std::map<ir::Site, ir::Expr> by_line_, by_function_;
  size_t spent_ = 0;
};

}  // namespace

std::map<ir::Site, ir::Expr> read_templates(const std::string& path, const ir::Program& program,
                                            std::vector<std::string>& notes) {
  return TemplateReader(path, program, notes).read();
}

}  // namespace predicant::spec

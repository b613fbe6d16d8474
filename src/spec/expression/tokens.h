#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ir/position.h"

namespace predicant::spec {

struct Token {
  enum class Kind : uint8_t {
    Identifier,
    Quoted,   ///< A name in backquotes; the text is without them.
    Keyword,  ///< ACSL's and ours, such as `\result`
    Number,
    Character,  ///< The text is without the quotes.
    Symbol,
    End,
  };

  Kind kind = Kind::End;
  std::string text;
  ir::Position position;

  bool is(std::string_view wanted) const {
    return text == wanted && kind != Kind::Quoted && kind != Kind::Character;
  }
  bool is_name() const { return kind == Kind::Identifier || kind == Kind::Quoted; }
};

/// The tokens of a text, and a place among them.
class Tokens {
 public:
  using Macros = std::map<std::string, std::string>;

  /// What a macro expands to has the position of its name. Throws ir::InputError.
  Tokens(std::string_view text, const ir::Position& start, const Macros& macros = {});
  explicit Tokens(std::vector<Token> tokens);

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  bool at_end() const { return peek().kind == Token::Kind::End; }
  const Token& take();
  /// Takes the next token if it is this one.
  bool accept(std::string_view text);
  void expect(std::string_view text);
  /// Takes a decimal number from 1 to `limit`.
  unsigned take_count(const std::string& what, unsigned limit);
  /// An error about the next token.
  ir::InputError expected(const std::string& what) const;

  size_t place() const { return next_; }
  void go_to(size_t place) { next_ = place; }

 private:
  void add(Token token, const Macros& macros, std::vector<std::string>& expanding);

  std::vector<Token> tokens_;
  size_t next_ = 0;
  size_t expansions_ = 0;
};

/// Takes the optional `version N` with which a file begins. Throws ir::InputError if it is later than
/// `latest`.
void check_version(Tokens& tokens, const std::string& kind_of_file, unsigned latest);

}  // namespace predicant::spec

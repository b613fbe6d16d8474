#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "boolean/lexer.h"
#include "boolean/names.h"

namespace predicant::boolean {

/// A name as messages show it.
inline std::string in_quotes(std::string_view name) {
  constexpr size_t longest = 100;
  return "'" + spelled(name.substr(0, longest)) + (name.size() > longest ? "...'" : "'");
}

/// Tokens, with a look at the next two.
class TokenStream {
 public:
  TokenStream(std::string_view text, std::string_view file)
      : lexer_(text, file), next_(lexer_.next()), second_(lexer_.next()) {}

  const Token& peek() const { return next_; }
  const Token& peek_second() const { return second_; }
  Token take() { return std::exchange(next_, std::exchange(second_, lexer_.next())); }

  bool accept(std::string_view symbol) {
    if (!next_.is(symbol)) return false;
    take();
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) expected("'" + std::string(symbol) + "'");
  }

  Token name() {
    if (next_.kind != Token::Kind::Name) expected("a name");
    return take();
  }

  [[noreturn]] void expected(const std::string& what) const {
    const std::string found = next_.kind == Token::Kind::End    ? "the end of the file"
                              : next_.kind == Token::Kind::Name ? in_quotes(next_.text)
                                                                : "'" + next_.text.substr(0, 20) + "'";
    throw ir::InputError(next_.position, "expected " + what + ", but found " + found);
  }

 private:
  Lexer lexer_;
  Token next_, second_;
};

}  // namespace predicant::boolean

#include "boolean/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "boolean/names.h"

namespace predicant::boolean {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_digit(char character) {
  return '0' <= character && character <= '9';
}

}  // namespace

Lexer::Lexer(std::string_view text, std::string_view file) : rest_(text), position_{ir::intern(file), 1, 1} {
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
}

std::string_view Lexer::take(size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  for (size_t index = 0; index < taken.size(); ++index) {
    const bool ends_line =
        taken[index] == '\n' || (taken[index] == '\r' && !rest_.substr(index).starts_with("\r\n"));
    position_.line += ends_line ? 1 : 0;
    position_.column = ends_line ? 1 : position_.column + 1;
  }
  rest_.remove_prefix(taken.size());
  return taken;
}

void Lexer::skip_blanks() {
  while (true) {
    take(rest_.find_first_not_of(" \t\r\n\f\v"));
    if (rest_.starts_with("//")) {
      take(rest_.find_first_of("\r\n"));
    } else if (rest_.starts_with("/*")) {
      const size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) throw ir::InputError(position_, "this comment is never closed");
      take(end + 2);
    } else {
      return;
    }
  }
}

std::string Lexer::braced_name() {
  const ir::Position start = position_;
  take(1);
  std::string name;
  while (true) {
    const size_t end = rest_.find('}');
    if (end == std::string_view::npos) throw ir::InputError(start, "this '{' is never closed");
    name += take(end);
    take(1);
    if (!rest_.starts_with('}')) return on_one_line(name);
    name += take(1);
  }
}

std::string_view Lexer::symbol() {
  for (const std::string_view pair : {":=", "!=", "=>", "==", "&&", "||"}) {
    if (!rest_.starts_with(pair)) continue;
    take(2);
    return pair[0] == pair[1] ? pair.substr(1) : pair;
  }
  const char first = rest_.front();
  if (std::string_view("()[]<>,;:!~&|^=*?'").find(first) != std::string_view::npos) return take(1);
  throw ir::InputError(position_,
                       ' ' < first && first <= '~'
                           ? fmt::format("unexpected character '{}'", first)
                           : fmt::format("unexpected byte 0x{:02X}", static_cast<unsigned char>(first)));
}

Token Lexer::next() {
  skip_blanks();
  const ir::Position start = position_;
  const auto take_while = [this](bool (*belongs)(char)) {
    return std::string(take(static_cast<size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin())));
  };
  if (rest_.empty()) return {Token::Kind::End, "", start};
  if (rest_.front() == '{') return {Token::Kind::Name, braced_name(), start};
  if (is_digit(rest_.front())) return {Token::Kind::Number, take_while(is_digit), start};
  if (!starts_identifier(rest_.front())) return {Token::Kind::Symbol, std::string(symbol()), start};
  std::string word = take_while(continues_identifier);
  const auto kind = is_keyword(word) ? Token::Kind::Symbol : Token::Kind::Name;
  return {kind, std::move(word), start};
}

}  // namespace predicant::boolean

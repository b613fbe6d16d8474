#include <algorithm>
#include <cctype>
#include <charconv>

#include "ir/build.h"
#include "ir/floating.h"
#include "spec/expression/operand.h"

namespace predicant::spec {
namespace {

constexpr size_t max_literal_length = 10'000;
constexpr int max_decimal_exponent = 10'000;

std::optional<ir::Integer> parse_digits(const std::string& digits, int base) {
  const std::string_view alphabet = std::string_view("0123456789abcdef").substr(0, base);
  if (digits.empty() || digits.find_first_not_of(alphabet) != std::string::npos) return std::nullopt;
  return ir::Integer::parse(digits, base);
}

/// Arithmetic is mathematical, so a suffix changes nothing.
std::optional<ir::Integer> parse_integer(std::string text) {
  text.erase(text.find_last_not_of("ul") + 1);
  if (text.starts_with("0x")) return parse_digits(text.substr(2), 16);
  if (text.starts_with("0b")) return parse_digits(text.substr(2), 2);
  return parse_digits(text, text.starts_with('0') ? 8 : 10);
}

std::optional<Operand> parse_float(std::string text, const ir::Position& position) {
  const ir::Type type = ir::Type::floating(text.ends_with('f') ? 32 : text.ends_with('l') ? 79 : 64);
  if (type.bits != 64) text.pop_back();
  int exponent = 0;
  if (const size_t mark = text.find('e'); mark != std::string::npos) {
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + mark + (text[mark + 1] == '+' ? 2 : 1), end, exponent);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    if (exponent > max_decimal_exponent || exponent < -max_decimal_exponent) return std::nullopt;
    text.erase(mark);
  }
  if (const size_t point = text.find('.'); point != std::string::npos) {
    text.erase(point, 1);
    exponent -= static_cast<int>(text.size() - point);
  }
  const std::optional<ir::Integer> digits = parse_digits(text, 10);
  if (!digits) return std::nullopt;
  return Operand::stored(ir::number(ir::float_from_decimal(*digits, exponent, type)), type, position);
}

std::optional<ir::Integer> parse_character(const std::string& text) {
  constexpr std::string_view escapes = "abfnrtv\\'\"?";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"?";
  std::optional<ir::Integer> code;
  if (text.size() == 1) code = static_cast<unsigned char>(text[0]);
  if (text.size() > 1 && text[0] == '\\') {
    const size_t escape = text.size() == 2 ? escapes.find(text[1]) : std::string_view::npos;
    code = escape != std::string_view::npos ? meanings[escape]
           : text[1] == 'x'                 ? ir::Integer::parse(text.substr(2), 16)
                                            : parse_digits(text.substr(1), 8);
  }
  if (!code || *code < 0 || *code > 255) return std::nullopt;
  return code->wrapped(8, true);
}

std::optional<Operand> parse_number(const Token& token) {
  std::string text = token.text;
  std::ranges::transform(text, text.begin(), [](unsigned char character) { return std::tolower(character); });
  if (!text.starts_with("0x") && text.find_first_of(".e") != std::string::npos)
    return parse_float(text, token.position);
  const std::optional<ir::Integer> value = parse_integer(text);
  if (!value) return std::nullopt;
  return Operand::of(ir::number(*value), token.position);
}

}  // namespace

Operand parse_literal(const Token& token) {
  if (token.text.size() > max_literal_length)
    throw ir::InputError(token.position, "this constant is too long");
  if (token.kind == Token::Kind::Number) {
    if (const std::optional<Operand> number = parse_number(token)) return *number;
  } else if (const std::optional<ir::Integer> code = parse_character(token.text)) {
    return Operand::of(ir::number(*code), token.position);
  }
  throw ir::InputError(token.position, "'" + token.text + "' is not a valid constant");
}

}  // namespace predicant::spec

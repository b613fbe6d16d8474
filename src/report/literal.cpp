#include "report/literal.h"

#include <fmt/core.h>

#include "ir/floating.h"

namespace predicant::report {
namespace {

std::string hexadecimal(const ir::Integer& value, unsigned bits) {
  return "0x" + value.wrapped(bits, false).to_string(16);
}

std::string float_magnitude(const ir::Integer& pattern, ir::Type type) {
  const auto [exponent_bits, fraction_bits] = ir::FloatFormat::of_width(type.bits);
  const char* const wide_suffix = type.bits == 64 ? "" : "l";
  const char* const suffix = type.bits == 32 ? "f" : wide_suffix;
  const ir::Integer fraction = pattern.wrapped(fraction_bits, false);
  const int64_t exponent = (pattern >> fraction_bits).wrapped(exponent_bits, false).to_int64();
  const int64_t bias = (int64_t{1} << (exponent_bits - 1)) - 1;
  if (exponent == 2 * bias + 1) {
    if (fraction.is_zero()) return fmt::format("__builtin_inf{}()", suffix);
    return fmt::format("__builtin_nan{}{}(\"{}\")", fraction.bit(fraction_bits - 1) ? "" : "s", suffix,
                       hexadecimal(fraction, fraction_bits - 1));
  }
  const ir::Integer significand =
      exponent == 0 ? fraction : fraction + ir::Integer::power_of_two(fraction_bits);
  return fmt::format("0x{}p{}{} /* {} */", significand.to_string(16),
                     std::max<int64_t>(exponent, 1) - bias - fraction_bits, suffix,
                     ir::float_to_string(pattern, type));
}

std::string integer_literal(const ir::Integer& value) {
  if (value.bit_length() < 64 && value != INT64_MIN) return value.to_string();
  if (value == INT64_MIN) return "(-9223372036854775807 - 1)";
  if (value.sign() > 0 && value.bit_length() == 64) return value.to_string() + "u";
  return fmt::format("((unsigned __int128){} << 64 | {})", hexadecimal(value >> 64, 64),
                     hexadecimal(value, 64));
}

}  // namespace

std::string c_literal(const ir::Integer& value, ir::Type type) {
  if (type.is_float()) return (value.bit(type.bits - 1) ? "-" : "") + float_magnitude(value, type);
  if (type.is_pointer()) return "(void *)" + integer_literal(value.wrapped(64, true));
  return integer_literal(value);
}

std::string string_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) {
    const bool may_begin_trigraph = byte == '?' && text.ends_with('?');
    if (byte == '\n' || byte == '\t') {
      text += byte == '\n' ? "\\n" : "\\t";
    } else if (byte < ' ' || byte > '~') {
      text += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    } else {
      if (byte == '"' || byte == '\\' || may_begin_trigraph) text += '\\';
      text += byte;
    }
  }
  return text + '"';
}

bool points_to_no_object(const ir::Integer& pointer) {
  return pointer == pointer.wrapped(ir::offset_bits, true);
}

}  // namespace predicant::report

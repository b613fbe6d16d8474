#include "report/shell.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "report/text.h"

namespace predicant::report {
namespace {

bool is_plain(unsigned char byte) {
  return std::isalnum(byte) != 0 ||
         std::string_view("+,-./:=@_").find(static_cast<char>(byte)) != std::string::npos;
}

}  // namespace

std::string shell_quote(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted;
  if (one_line(word) == word) {
    for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    return "'" + quoted + "'";
  }
  for (const unsigned char byte : word) {
    quoted += is_plain(byte) ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return "$'" + quoted + "'";
}

}  // namespace predicant::report

#include "boolean/names.h"

#include <algorithm>
#include <set>

namespace predicant::boolean {

bool starts_identifier(char character) {
  return ('a' <= character && character <= 'z') || ('A' <= character && character <= 'Z') ||
         character == '_' || character == '$' || character == '#';
}

bool continues_identifier(char character) {
  return starts_identifier(character) || ('0' <= character && character <= '9') || character == '-';
}

bool is_keyword(std::string_view word) {
  static const std::set<std::string_view> keywords{
      "F",     "T",      "_",          "assert",  "assume",       "atomic_begin", "atomic_end", "begin",
      "bool",  "choose", "constrain",  "dead",    "decl",         "dfs",          "do",         "else",
      "elsif", "end",    "end_thread", "enforce", "fi",           "goto",         "if",         "od",
      "print", "return", "schoose",    "skip",    "start_thread", "then",         "void",       "while"};
  return keywords.contains(word);
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text.substr(index).starts_with("\r\n")) continue;
    line += static_cast<unsigned char>(text[index]) < ' ' ? ' ' : text[index];
  }
  return line;
}

std::string spelled(std::string_view name) {
  if (!name.empty() && starts_identifier(name.front()) && std::ranges::all_of(name, continues_identifier) &&
      !is_keyword(name))
    return std::string(name);
  std::string text = "{";
  for (const char character : on_one_line(name)) text.append(character == '}' ? 2 : 1, character);
  return text + '}';
}

}  // namespace predicant::boolean

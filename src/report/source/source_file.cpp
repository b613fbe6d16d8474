#include "report/source/source_file.h"

#include <algorithm>
#include <fstream>
#include <iterator>

namespace predicant::report {

SourceFile::SourceFile(const std::string& path) : line_starts_{0} {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Refusal(path + " cannot be read");
  text_.assign(std::istreambuf_iterator<char>(file), {});
  for (size_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) line_starts_.push_back(at + 1);
  }
  lexemes_ = lex_source(text_);
  find_declarations();
}

/// Outside all braces, any word before a parenthesis may be the name of a function.
void SourceFile::find_declarations() {
  size_t first = 0;
  size_t first_open = 0;  // The first of the declarations that have not ended.
  size_t braces = 0;
  for (size_t index = 0; index < lexemes_.size(); ++index) {
    const Lexeme& lexeme = lexemes_[index];
    const bool is_body = lexeme.is("{") && braces == 0 && index > 0 && lexemes_[index - 1].is(")");
    for (; is_body && first_open < declarations_.size(); ++first_open)
      declarations_[first_open].indices.body = index;
    if (lexeme.is("{")) ++braces;
    if (lexeme.is("}") && braces > 0) --braces;
    if (braces > 0) continue;
    if (lexeme.is("(") && index > first)
      declarations_.push_back({lexemes_[index - 1].text, {.first = first, .parameters = index}});
    const bool ends_body =
        lexeme.is("}") && !declarations_.empty() && declarations_.back().indices.first == first;
    if (lexeme.is(";") || ends_body || lexeme.kind == Lexeme::Kind::Annotation) {
      first = index + 1;
      first_open = declarations_.size();
    }
  }
}

const char* SourceFile::address_of(unsigned line, unsigned column) const {
  const bool is_inside = line >= 1 && line <= line_starts_.size() && column >= 1 &&
                         line_starts_[line - 1] + column <= text_.size();
  if (!is_inside) throw Refusal("the file has no such place");
  return &text_[line_starts_[line - 1] + column - 1];
}

size_t SourceFile::lexeme_at(unsigned line, unsigned column) const {
  const char* address = address_of(line, column);
  const auto found = std::ranges::partition_point(
      lexemes_, [&](const Lexeme& each) { return each.text.data() + each.text.size() <= address; });
  if (found == lexemes_.end() || found->text.data() > address) throw Refusal("the file has no such place");
  return found - lexemes_.begin();
}

size_t SourceFile::loop_at(unsigned line, unsigned column) const {
  const size_t index = lexeme_at(line, column);
  const Lexeme& word = lexemes_[index];
  if (word.is("for") || word.is("while") || word.is("do")) return index;
  const bool is_label = index + 1 < lexemes_.size() && lexemes_[index + 1].is(":");
  throw Refusal(is_label ? "the loop is made with goto" : "the loop comes from a macro");
}

SourceFile::Definition SourceFile::definition_of(const std::string& function) const {
  const auto defines = [&](const Declaration& each) {
    return each.name == function && each.indices.body != 0;
  };
  if (std::ranges::count_if(declarations_, defines) != 1)
    throw Refusal("the file does not show one plain definition of " + function);
  return std::ranges::find_if(declarations_, defines)->indices;
}

std::optional<size_t> SourceFile::annotated_declaration_of(const std::string& function) const {
  for (const auto& [name, indices] : declarations_) {
    if (name == function && !clauses_before(indices.first).empty()) return indices.first;
  }
  return std::nullopt;
}

std::vector<Clause> SourceFile::clauses_before(size_t index) const {
  size_t first = index;
  while (first > 0 && lexemes_[first - 1].kind == Lexeme::Kind::Annotation) --first;
  return clauses_of(lexemes().subspan(first, index - first));
}

std::string_view SourceFile::line_before(std::string_view part) const {
  const auto offset = static_cast<size_t>(part.data() - text_.data());
  const size_t start = *std::prev(std::ranges::upper_bound(line_starts_, offset));
  return std::string_view(text_).substr(start, offset - start);
}

std::string_view SourceFile::newline() const {
  const size_t end = text_.find_first_of("\r\n");
  if (end == std::string::npos || text_[end] == '\n') return "\n";
  return text_[end + 1] == '\n' ? "\r\n" : "\r";
}

void SourceFile::insert_before(std::string_view part, const std::string& addition) {
  additions_.emplace(part.data() - text_.data(), addition);
}

void SourceFile::insert_after(std::string_view part, const std::string& addition) {
  insert_before(part.substr(part.size()), addition);
}

std::string SourceFile::edited_text() const {
  std::string edited;
  size_t copied = 0;
  for (const auto& [offset, addition] : additions_) {
    edited.append(text_, copied, offset - copied).append(addition);
    copied = offset;
  }
  return edited.append(text_, copied);
}

}  // namespace predicant::report

#pragma once

#include <map>
#include <optional>
#include <string>

#include "report/source/lexer.h"

namespace predicant::report {

/// A user's file, and text that is to be put into it. No byte of the file is lost or changed. Whatever finds
/// a place throws Refusal if the source does not show it, as when it comes from a macro.
class SourceFile {
 public:
  /// Indices of lexemes.
  struct Definition {
    size_t first = 0;                 ///< Of the declaration, after any annotation.
    size_t parameters = 0, body = 0;  ///< The opening brackets.
  };

  explicit SourceFile(const std::string& path);
  SourceFile(const SourceFile&) = delete;

  Lexemes lexemes() const { return lexemes_; }
  /// The index of the lexeme that holds this byte. Both count from 1.
  size_t lexeme_at(unsigned line, unsigned column) const;
  size_t loop_at(unsigned line, unsigned column) const;
  Definition definition_of(const std::string& function) const;
  /// The first lexeme of the function's declaration that has a contract, if one has.
  std::optional<size_t> annotated_declaration_of(const std::string& function) const;
  /// The clauses of the ACSL comments that stand right before the lexeme.
  std::vector<Clause> clauses_before(size_t index) const;

  const char* address_of(unsigned line, unsigned column) const;
  /// What stands on the line before this part of the text.
  std::string_view line_before(std::string_view part) const;
  std::string_view newline() const;

  void insert_before(std::string_view part, const std::string& addition);
  void insert_after(std::string_view part, const std::string& addition);
  std::string edited_text() const;

 private:
  struct Declaration {
    std::string_view name;
    Definition indices;  ///< `body` is 0 for a prototype.
  };

  void find_declarations();

  std::string text_;
  std::vector<size_t> line_starts_;
  std::vector<Lexeme> lexemes_;
  std::vector<Declaration> declarations_;
  std::multimap<size_t, std::string> additions_;
};

}  // namespace predicant::report

#pragma once

#include <clang/Lex/Preprocessor.h>

#include "frontend/rule.h"

namespace predicant::frontend {

/// Turns parts of a rule into C tokens for one unit, which keep their places in the rule's file.
class RuleTokens {
 public:
  RuleTokens(const Rule& rule, clang::Preprocessor& preprocessor);

  /// Tokens of our own seem to stand at the last place that was set here or read.
  void move_to(size_t offset) { here_ = start_.getLocWithOffset(static_cast<int>(offset)); }
  /// Words and punctuation, which no macro changes.
  void add(const std::string& text);
  void add(clang::QualType type);
  void add(const Rule::Block& block);
  std::vector<clang::Token> take();

 private:
  void push(clang::Token token, bool may_be_macro);

  const Rule& rule_;
  clang::Preprocessor& preprocessor_;
  clang::LangOptions language_;
  clang::SourceLocation start_, here_;
  llvm::StringRef text_;
  std::vector<clang::Token> tokens_;
};

}  // namespace predicant::frontend

#include "frontend/ast/rules/tokens.h"

#include <clang/Sema/Ownership.h>

namespace predicant::frontend {

namespace {

const char* spelling_of(Rule::Mark mark) {
  switch (mark) {
    case Rule::Mark::Choice: return "__predicant_choose()";
    case Rule::Mark::Halt: return "__predicant_halt()";
    case Rule::Mark::Abort: return "__predicant_abort";
    case Rule::Mark::AbortAndOpen: return "__predicant_abort(";
    case Rule::Mark::CloseAbort: return ");";
  }
  return "";
}

}  // namespace

RuleTokens::RuleTokens(const Rule& rule, clang::Preprocessor& preprocessor)
    : rule_(rule), preprocessor_(preprocessor), language_(preprocessor.getLangOpts()) {
  language_.DollarIdents = true;
  // These would spell brackets that the rule's parser has not seen.
  language_.Digraphs = false;
  language_.Trigraphs = false;
  clang::SourceManager& sources = preprocessor.getSourceManager();
  const clang::FileEntryRef file =
      preprocessor.getFileManager().getVirtualFileRef(rule.file, static_cast<off_t>(rule.text.size()), 0);
  sources.overrideFileContents(file, llvm::MemoryBuffer::getMemBufferCopy(rule.text));
  const clang::FileID id =
      sources.createFileID(file, sources.getLocForEndOfFile(sources.getMainFileID()), clang::SrcMgr::C_User);
  here_ = start_ = sources.getLocForStartOfFile(id);
  text_ = sources.getBufferData(id);
}

void RuleTokens::push(clang::Token token, bool may_be_macro) {
  if (token.is(clang::tok::raw_identifier)) {
    const clang::IdentifierInfo* word = preprocessor_.LookUpIdentifierInfo(token);
    if (!may_be_macro || rule_.state_names.contains(word->getName().str()))
      token.setFlag(clang::Token::DisableExpand);
  }
  token.setLocation(here_);
  tokens_.push_back(token);
}

void RuleTokens::add(const std::string& text) {
  clang::Lexer lexer(start_, language_, text.data(), text.data(), text.data() + text.size());
  for (clang::Token token{}; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) push(token, false);
}

void RuleTokens::add(clang::QualType type) {
  clang::Token token{};
  token.setKind(clang::tok::annot_typename);
  token.setAnnotationValue(clang::ParsedType::make(type).getAsOpaquePtr());
  token.setAnnotationEndLoc(here_);
  push(token, false);
}

void RuleTokens::add(const Rule::Block& block) {
  clang::Lexer lexer(start_, language_, text_.begin(), text_.begin() + block.begin, text_.end());
  for (clang::Token token{}; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const size_t offset = token.getLocation().getRawEncoding() - start_.getRawEncoding();
    if (offset >= block.end) break;
    move_to(offset);
    const auto mark = rule_.marks.find(offset);
    mark == rule_.marks.end() ? push(token, true) : add(spelling_of(mark->second));
  }
  if (block.end != 0) move_to(block.end);
}

std::vector<clang::Token> RuleTokens::take() {
  clang::Token end{};
  end.setKind(clang::tok::eof);
  push(end, false);
  return std::exchange(tokens_, {});
}

}  // namespace predicant::frontend

#include "frontend/ast/rules/native_handlers.h"

#include <clang/Basic/SourceManager.h>
#include <fmt/core.h>

#include "frontend/ast/linker.h"
#include "frontend/ast/types.h"

namespace predicant::frontend {

using clang::ASTContext;
using clang::QualType;
using clang::VarDecl;
using llvm::dyn_cast;

std::string spell_in(const ASTContext& home, QualType type, const ASTContext& context) {
  if (type->isVoidType() || scalar_type(type, context)) return plain_spelling(type, context);
  const std::string spelling = type.getUnqualifiedType().getAsString(context.getPrintingPolicy());
  if (&context != &home || spelling.find("(unnamed") != std::string::npos)
    throw NativeObstacle("the harness cannot name the type " + spelling);
  return spelling;
}

namespace {

/// Whether the handler means the same in any file, with `void *` for each pointer.
bool is_portable(const clang::FunctionDecl* handler) {
  bool is_plain = true;
  for_each_node(handler->getBody(), [&](const clang::Stmt* node) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(node);
    const auto* unary = dyn_cast<clang::UnaryOperator>(node);
    const auto* binary = dyn_cast<clang::BinaryOperator>(node);
    const bool is_programs = name != nullptr && name->getDecl()->getParentFunctionOrMethod() == nullptr &&
                             !name->getDecl()->getName().starts_with("__predicant_");
    const bool moves_pointer =
        binary != nullptr && binary->isAdditiveOp() &&
        (binary->getLHS()->getType()->isPointerType() || binary->getType()->isPointerType());
    is_plain = is_plain && !is_programs && !moves_pointer && !node->getBeginLoc().isMacroID() &&
               (unary == nullptr || unary->getOpcode() != clang::UO_Deref) &&
               !llvm::isa<clang::MemberExpr, clang::ArraySubscriptExpr, clang::ExplicitCastExpr,
                          clang::DeclStmt, clang::UnaryExprOrTypeTraitExpr>(node);
  });
  return is_plain;
}

/// What replaces the token, and how long that is.
std::pair<const char*, size_t> native_spelling(Rule::Mark mark, bool is_in_state) {
  switch (mark) {
    case Rule::Mark::Choice: return {is_in_state ? "0" : "harness_choose()", 1};
    case Rule::Mark::Halt: return {"harness_halt()", 4};
    case Rule::Mark::Abort: return {"harness_break_rule", 5};
    case Rule::Mark::AbortAndOpen: return {"harness_break_rule(", 5};
    case Rule::Mark::CloseAbort: break;
  }
  return {");", 1};
}

std::string native_text(const Rule& rule, size_t begin, size_t end) {
  std::string text;
  for (auto mark = rule.marks.lower_bound(begin); mark != rule.marks.end() && mark->first < end; ++mark) {
    const auto [spelling, length] =
        native_spelling(mark->second, rule.state.begin <= begin && end <= rule.state.end);
    text.append(rule.text, begin, mark->first - begin).append(spelling);
    begin = mark->first + length;
  }
  return text.append(rule.text, begin, end - begin);
}

/// The state block, with `static` before each declaration of variables.
std::string native_state(const CompiledRule& rule) {
  std::string text;
  size_t copied = rule.source->state.begin;
  for (const VarDecl* variable : rule.state) {
    const clang::SourceManager& sources = variable->getASTContext().getSourceManager();
    const size_t begin = sources.getDecomposedExpansionLoc(variable->getBeginLoc()).second;
    if (begin == copied && !text.empty()) continue;
    text += native_text(*rule.source, copied, begin) + "static ";
    copied = begin;
  }
  return text + native_text(*rule.source, copied, rule.source->state.end);
}

std::string native_handler(const CompiledRule::Function& function, const Rule& rule, const ASTContext& home,
                           const std::string& guesses) {
  const ASTContext& context = function.definition->getASTContext();
  if (&context != &home && !is_portable(function.definition))
    throw NativeObstacle(function.handler->name() +
                         " uses the names of another file than the other handlers do");
  std::string text;
  std::string shown;
  for (const auto& [index, parameter] : llvm::enumerate(function.definition->parameters())) {
    const QualType type = parameter->getType();
    std::string spelling = type.getAsString(context.getPrintingPolicy());
    const bool is_unnamed = spelling.find("(unnamed") != std::string::npos;
    if (is_unnamed && !is_portable(function.definition))
      throw NativeObstacle("the harness cannot name the type " + spelling);
    if (&context != &home || is_unnamed || spelling.find("__va_list_tag") != std::string::npos)
      spelling = spell_in(home, type, context);
    const std::string name = parameter->getNameAsString();
    text += fmt::format("    __typeof__({0}) {1} = *(__typeof__({0}) *)harness_values[{2}];\n", spelling,
                        name, index);
    if (type->isPointerType() && llvm::any_of(function.state, is_guessed_pointer))
      shown += "    harness_show(" + name + ");\n";
  }
  const Rule::Block& body = function.handler->body;
  return text + shown + guesses + "    {" + native_text(rule, body.begin, body.end) + "}\n";
}

bool has_plain_type(const VarDecl* state) {
  const clang::Type* type = state->getType().getTypePtr();
  while (llvm::isa<clang::PointerType, clang::ArrayType>(type)) type = type->getPointeeOrArrayElementType();
  return llvm::isa<clang::BuiltinType>(type);
}

}  // namespace

std::string native_handlers(const CompiledRule& rule, const std::string& name, const ASTContext& home,
                            unsigned& guesses) {
  const auto is_at_home = [&](const CompiledRule::Function& each) {
    return &each.definition->getASTContext() == &home;
  };
  if (llvm::none_of(rule.handlers, is_at_home) && !rule.handlers.empty() &&
      !llvm::all_of(rule.state, has_plain_type))
    throw NativeObstacle("the state uses the types of another file than the other handlers do");
  // A guess of a pointer gets its value late: when a handler is first given that pointer.
  std::string guessed;
  for (const VarDecl* variable : rule.state) {
    if (!is_guessed(variable)) continue;
    guessed += fmt::format("    HARNESS_GUESS_{}({});\n", guesses++, variable->getName().str());
  }
  if (rule.handlers.empty()) return "";
  std::string text = "\n";
  for (const std::string& state : rule.source->state_names)
    text += "#pragma push_macro(\"" + state + "\")\n#undef " + state + "\n";
  text +=
      fmt::format("void {}(int harness_handler, void **harness_values) {{\n  {}\n", name, native_state(rule));
  for (const auto& [index, function] : llvm::enumerate(rule.handlers)) {
    text += fmt::format("  if (harness_handler == {}) {{  // {}\n{}  }}\n", index, function.handler->name(),
                        native_handler(function, *rule.source, home, guessed));
  }
  text += "}\n";
  for (const std::string& state : rule.source->state_names) text += "#pragma pop_macro(\"" + state + "\")\n";
  return text;
}

}  // namespace predicant::frontend

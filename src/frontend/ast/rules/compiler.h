// Has Clang read each handler as a function at the end of one of the user's files, where it sees that file's
// static variables, types and macros:
//
//   static void handler(T1 $1, T3 $3, R $return) { STATE { BODY } }
//
// C's scopes then keep the state apart from the program's names and from other rules'.
#pragma once

#include <clang/AST/Decl.h>

#include <deque>

#include "frontend/ast/parse.h"

namespace predicant::frontend {

struct CompiledRule {
  /// Each function has its own declarations of the state, in the same order. They are cut from its body.
  struct Function {
    const clang::FunctionDecl* definition = nullptr;
    std::vector<const clang::VarDecl*> state;
    const Rule::Handler* handler = nullptr;
  };

  const Rule* source = nullptr;
  std::vector<const clang::VarDecl*> state;  ///< With the initialisers to use.
  std::vector<Function> handlers;            ///< Of the functions that the program knows.
};

/// The name under which rules know the function.
llvm::StringRef event_name(const clang::FunctionDecl* function);

/// Whether the state variable starts as `*`.
bool is_guessed(const clang::VarDecl* state);
inline bool is_guessed_pointer(const clang::VarDecl* state) {
  return is_guessed(state) && state->getType()->isPointerType();
}

/// The units must not be finished yet. Throws ir::InputError.
std::vector<CompiledRule> compile_rules(const std::vector<Rule>& rules, std::deque<Unit>& units);

}  // namespace predicant::frontend

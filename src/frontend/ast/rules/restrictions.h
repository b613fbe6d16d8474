// What C allows and a rule may not do. Each function throws ir::InputError.
#pragma once

#include "frontend/ast/rules/compiler.h"

namespace predicant::frontend {

/// The variables that a statement of the state block declares.
std::vector<const clang::VarDecl*> state_declared_by(const clang::Stmt* statement,
                                                     clang::ASTContext& context);

/// A handler only watches: it calls nothing, and writes only the state and its own variables.
void require_no_effects(const clang::FunctionDecl* handler);

/// A handler is read in one file, so it cannot mean a static variable that several files have.
void require_distinct_statics(const clang::FunctionDecl* handler, const std::deque<Unit>& units);

}  // namespace predicant::frontend

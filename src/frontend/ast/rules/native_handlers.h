#pragma once

#include <stdexcept>

#include "frontend/ast/rules/compiler.h"

namespace predicant::frontend {

/// Why a rule cannot become a run-time check.
class NativeObstacle : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A type that is passed like this one, and that the file `home` can name. Throws NativeObstacle.
std::string spell_in(const clang::ASTContext& home, clang::QualType type, const clang::ASTContext& context);

/// Defines `void name(int handler, void **values)` for the end of the file `home`. It holds the state, and
/// runs the handler with that index on the values that the handler reads. `guesses` counts the state
/// variables that start as `*`. Throws NativeObstacle.
std::string native_handlers(const CompiledRule& rule, const std::string& name, const clang::ASTContext& home,
                            unsigned& guesses);

}  // namespace predicant::frontend

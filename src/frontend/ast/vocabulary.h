// What the names in an ACSL comment stand for.
#pragma once

#include "frontend/ast/program_builder.h"

namespace predicant::frontend {

/// The function into which an annotation is being translated.
struct ClauseHome {
  ir::FunctionId id = 0;
  const clang::FunctionDecl* function = nullptr;
  const llvm::DenseMap<const clang::VarDecl*, Place>* locals = nullptr;
};

/// Throws ir::InputError if the annotation cannot be read or is misplaced. Adds nothing to the program, but
/// counts the variables that it names as used, so it must precede all translation.
void validate(const PlacedAnnotation& placed, ProgramBuilder& builder);
std::vector<Clause> read_annotation(const PlacedAnnotation& placed, ProgramBuilder& builder,
                                    const ClauseHome& home);

}  // namespace predicant::frontend

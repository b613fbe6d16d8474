// Undefined behaviour that no property checks. Each function lists an assumption unless the construct plainly
// cannot have it.
#pragma once

#include "frontend/ast/program_builder.h"

namespace predicant::frontend {

/// For an array that becomes a pointer. Bounds are those of whole objects, so one inside another has none.
void note_inner_array(ProgramBuilder& builder, const clang::Expr* array);
void note_index(ProgramBuilder& builder, const clang::Expr* array, ir::Expr index);

/// For a library function whose source and destination must not overlap.
void note_copy(ProgramBuilder& builder, ir::Expr destination, ir::Expr source, ir::Expr size);
void note_print_to_string(ProgramBuilder& builder, const clang::CallExpr* call);

}  // namespace predicant::frontend

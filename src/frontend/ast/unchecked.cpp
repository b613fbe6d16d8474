#include "frontend/ast/unchecked.h"

#include <algorithm>

#include "ir/build.h"

namespace predicant::frontend {

using ir::Expr;
using ir::number;
using ir::Op;

namespace {

constexpr const char* no_overlap =
    "the source and the destination of memcpy, strcpy, sprintf and their kin do not overlap";

/// The address of the named object that the pointer is derived from; empty if that is not plain.
Expr named_object(Expr pointer) {
  if (pointer.is(Op::Address)) return pointer;
  if (!pointer.is(Op::Sum)) return {};
  const auto is_address = [](Expr term) { return term.is(Op::Address); };
  const auto terms = pointer.operands();
  return std::ranges::count_if(terms, is_address) == 1 ? *std::ranges::find_if(terms, is_address) : Expr();
}

}  // namespace

void note_inner_array(ProgramBuilder& builder, const clang::Expr* array) {
  array = array->IgnoreParens();
  if (array->getType()->isIncompleteArrayType()) return;
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(array);
  if (member != nullptr ? !builder.linker.is_model(member->getMemberDecl())
                        : llvm::isa<clang::ArraySubscriptExpr, clang::UnaryOperator>(array)) {
    builder.program.assumptions.insert(
        "no access runs from an array inside a struct or another array into the rest of that object");
  }
}

void note_index(ProgramBuilder& builder, const clang::Expr* array, Expr index) {
  const auto* type = llvm::dyn_cast<clang::ConstantArrayType>(array->getType().getCanonicalType());
  if (type == nullptr ||
      !(ir::less_equal(number(0), index) && ir::less(index, number(type->getZExtSize()))).is_true()) {
    note_inner_array(builder, array);
  }
}

void note_copy(ProgramBuilder& builder, Expr destination, Expr source, Expr size) {
  const Expr to = named_object(destination);
  const Expr from = named_object(source);
  if (!to.empty() && !from.empty() && to != from) return;
  if (!from.empty() && builder.program.objects[from.value().to_int64()].read_only) return;
  if ((ir::less_equal(destination + size, source) || ir::less_equal(source + size, destination)).is_true())
    return;
  builder.program.assumptions.insert(no_overlap);
}

void note_print_to_string(ProgramBuilder& builder, const clang::CallExpr* call) {
  for (unsigned index = 1; index < call->getNumArgs(); ++index) {
    const clang::Expr* argument = call->getArg(index);
    if (argument->getType()->isPointerType() &&
        !llvm::isa<clang::StringLiteral>(argument->IgnoreParenCasts()))
      builder.program.assumptions.insert(no_overlap);
  }
}

}  // namespace predicant::frontend

// Which function or statement each ACSL comment belongs to.
#pragma once

#include <clang/AST/Stmt.h>

#include "frontend/ast/linker.h"

namespace predicant::frontend {

struct PlacedAnnotation {
  enum class Spot : uint8_t { Function, Statement, Loop };

  const Annotation* annotation = nullptr;
  Spot spot = Spot::Function;
  const clang::FunctionDecl* function = nullptr;  ///< That it precedes or stands in.
  /// The declarations of the enclosing blocks, outermost first.
  std::vector<const clang::NamedDecl*> locals;
  /// Those of a `for` statement's own, which only its loop clauses see.
  std::vector<const clang::NamedDecl*> loop_locals;
};

class AnnotationIndex {
 public:
  /// Throws ir::InputError for a comment that belongs to nothing.
  void add(const Unit& unit);

  const std::deque<PlacedAnnotation>& all() const { return all_; }
  /// From all declarations of the function, in all files.
  std::vector<const PlacedAnnotation*> contracts_of(const clang::FunctionDecl* function) const;
  /// Null if there is none.
  const PlacedAnnotation* before(const clang::Stmt* statement) const { return before_.lookup(statement); }
  const PlacedAnnotation* at_end_of(const clang::Stmt* block) const { return at_end_.lookup(block); }

 private:
  class Finder;

  std::deque<PlacedAnnotation> all_;
  llvm::StringMap<std::vector<const PlacedAnnotation*>> external_contracts_;
  llvm::DenseMap<const clang::FunctionDecl*, std::vector<const PlacedAnnotation*>> internal_contracts_;
  llvm::DenseMap<const clang::Stmt*, const PlacedAnnotation*> before_, at_end_;
};

}  // namespace predicant::frontend

#pragma once

#include "frontend/ast/rules/compiler.h"
#include "ir/expr.h"

namespace predicant::frontend {

struct Place;
class ProgramBuilder;

/// The rules as parts of the program: where their state lives, and which handlers a call fires.
class Monitors {
 public:
  using Handler = CompiledRule::Function;
  /// The handlers of one function, in the order of the rules.
  struct Events {
    std::vector<const Handler*> at_entry, at_exit;

    /// Arguments count from 1.
    static bool reads(const std::vector<const Handler*>& handlers, unsigned argument);
    bool reads(unsigned argument) const { return reads(at_entry, argument) || reads(at_exit, argument); }
    bool reads_result() const;
  };

  explicit Monitors(ProgramBuilder& builder);

  /// A function that the user defines fires its own handlers, however it is called. Else null.
  const Events* inside(const clang::FunctionDecl* definition) const;
  /// For any other function, each call in the user's code fires them, or a stub does. Else null.
  const Events* around(const clang::FunctionDecl* callee) const;
  /// Null for the program's functions.
  const Handler* handler(const clang::FunctionDecl* definition) const { return handlers_.lookup(definition); }
  /// For each handler's own declaration of a state variable, too.
  Place place_of(const clang::VarDecl* state) const;

 private:
  const Events* find(const clang::FunctionDecl* function) const;
  std::string name_of(const clang::VarDecl* state, const Rule& rule) const;

  ProgramBuilder& builder_;
  llvm::StringMap<Events> events_;
  llvm::DenseMap<const clang::FunctionDecl*, const Handler*> handlers_;
  llvm::DenseMap<const clang::VarDecl*, std::pair<ir::Expr, ir::Expr>>
      state_;  ///< A variable, or an address.
};

}  // namespace predicant::frontend

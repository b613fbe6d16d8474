// `assigns` and `loop assigns`: of all that the code may write, what is not listed has its earlier value.
// Objects that the code itself makes or frees are exempt, and so is the state of the library.
#pragma once

#include "analysis/call_graph.h"
#include "ir/frame.h"
#include "transform/memory/function_lowering.h"

namespace predicant::transform::memory {

class Frames {
 public:
  /// Before any function is lowered.
  Frames(ir::Program& program, Model& model);

  /// After all of them are. Puts the formulas in the checks, and returns them by their symbols.
  std::map<ir::Expr, ir::Expr> lower();

 private:
  struct Scope {
    const ir::Frame* frame = nullptr;
    std::set<const Block*> created;
    std::map<ir::Expr, ir::Expr> earlier;  ///< The ghost that keeps each variable's value.
  };

  /// For each location of the function: whether the frame covers it.
  std::vector<bool> own_locations(ir::Expr symbol) const;
  /// The locations of the function or loop, and of all that it calls.
  std::vector<ir::Site> sites_of(ir::Expr symbol, const analysis::CallGraph& calls) const;
  ir::Expr earlier(Scope& scope, ir::Expr variable);
  ir::Expr may_change(Scope& scope, const Region& region, ir::Expr address);
  ir::Expr keeps(Scope& scope, ir::Expr variable);
  void put_in_place(const Scope& scope, ir::Expr symbol, ir::Expr formula);

  ir::Program& program_;
  Model& model_;
  const Layout& layout_;
  std::map<ir::Expr, Scope> scopes_;  ///< By symbol.
};

}  // namespace predicant::transform::memory

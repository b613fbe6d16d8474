// The memory model's part in ACSL clauses: their reads, their frames, their old values, and the hints.
#pragma once

#include "transform/memory/formulas.h"
#include "transform/memory/frames.h"

namespace predicant::transform::memory {

class Clauses {
 public:
  /// Before any function is lowered.
  Clauses(ir::Program& program, Model& model);
  Clauses(const Clauses&) = delete;

  /// After all of them are.
  void finish();
  /// Emits the start of the program.
  void initialise(Code& code) const;

 private:
  ir::Expr unknown_memory(ir::Type type, ir::Choice choice);
  void remember_old_values(ir::FunctionId id);

  ir::Program& program_;
  Model& model_;
  Formulas formulas_;
  Frames frames_;
  std::vector<ir::Havoc> unknown_memories_;
};

}  // namespace predicant::transform::memory

// The variables of a run, and the evaluation of expressions over them. An expression is compiled once to a
// list of instructions, operands first. Each node has a slot for its value, beside those of the variables.
#pragma once

#include <span>
#include <unordered_map>

#include "check/machine/cell_array.h"
#include "check/machine/slots.h"

namespace predicant::check {

/// Computes the scalar nodes below some expressions.
struct Code {
  struct Instruction {
    const ir::Node* node = nullptr;
    Slot result = 0;
    uint32_t first_operand = 0;  ///< Into `operands`. An array variable is there with its slot among arrays.
  };

  std::vector<std::pair<ir::Expr, Slot>> variables;  ///< The scalar ones that it reads.
  std::vector<Instruction> instructions;
  std::vector<Slot> operands;
  std::vector<Slot> results;  ///< One for each expression.
};

class Evaluator {
 public:
  explicit Evaluator(size_t functions) : scalars_(functions), arrays_(functions) {}

  /// Forgets all values, but not the compiled code.
  void reset(Choices& choices);
  void enter(ir::FunctionId function);
  void leave(ir::FunctionId function);

  Slot slot_of(ir::Expr expr);
  Code compile(std::span<const ir::Expr> roots);
  void execute(const Code& code);
  /// What the last execution left in the slot.
  const Value& operator[](Slot slot) { return scalars_[slot]; }
  const Value& evaluate(ir::Expr expr);

  void set(Slot variable, const Value& value) { scalars_.bind(variable) = value; }
  /// After executing the code of `value`.
  void assign_array(ir::Expr target, ir::Expr value);
  void havoc(const Choices::Request& request, Slot slot, const std::string& origin,
             const ir::Position& position);
  /// Makes the variable, or all its cells, depend on more.
  void add_taint(ir::Expr variable, Taint taint);

  InputLog& log() { return log_; }
  const InputLog& log() const { return log_; }
  /// How many array cells were copied or searched; the rest of a step's cost is bounded by its code.
  uint64_t cells_handled() const { return cells_handled_; }
  size_t bytes() const;

 private:
  using Built = std::unordered_map<ir::Expr, CellArray>;

  void emit(ir::Expr node, Code& code);
  void execute(const ir::Node& node, const Slot* operands, Value& result);
  void connective(const ir::Node& node, const Slot* operands, Value& result);
  void arithmetic(const ir::Node& node, const Slot* operands, Value& result);
  void initialise(ir::Expr variable, Slot slot);
  Taint join(Taint a, Taint b) { return log_.dependence().join(a, b); }

  // In evaluator_arrays.cpp.
  CellArray& array(ir::Expr variable, Slot slot);
  const Value& value_of(ir::Expr node) { return scalars_[slots_.at(node)]; }
  Built build_copy_sources(ir::Expr root);
  CellArray build(ir::Expr root, const Built& sources, ir::Expr reusable);
  CellArray slice_for(ir::Expr copy, const Built& sources);
  const Value& cell_value(ir::Expr write, size_t operand);
  Value any_cell(ir::Expr search);

  Choices* choices_ = nullptr;
  InputLog log_;
  Slots<Value> scalars_;
  Slots<CellArray> arrays_;
  std::unordered_map<ir::Expr, Slot> slots_;
  std::unordered_map<ir::Expr, Code> compiled_;
  std::vector<ir::Integer> scratch_;
  uint64_t cells_handled_ = 0;
  bool searching_ = false;
};

}  // namespace predicant::check

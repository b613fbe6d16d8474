#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "check/verdict.h"
#include "ir/evaluate.h"

namespace predicant::report {

/// The arguments with which a failing run calls the entry function, and the memory that it starts with.
class EntryState {
 public:
  /// One that the run read before it wrote it.
  struct Cell {
    const check::Trace::Input* input = nullptr;
    ir::Integer address;
    bool is_inside = true;  ///< Of an object.
  };
  /// A parameter, or a pointer in a global or in memory that the precondition speaks of.
  struct Pointer {
    ir::Expr path;  ///< A variable, or a Load by way of an earlier pointer.
    ir::Integer value;
    std::optional<ir::Integer> address;  ///< Where it lies, if in memory.
  };

  EntryState(const check::Trace& trace, const ir::Program& program);

  /// By address.
  const std::vector<Cell>& cells() const { return cells_; }
  /// None if the run ends before the entry function is called.
  const std::vector<Pointer>& pointers() const { return pointers_; }
  bool is_cell(const check::Trace::Input& input) const { return cell_inputs_.contains(&input); }
  /// Whether the input only serves to choose the values of pointers(), or the sizes of their objects, or is a
  /// cell that only a check looks at.
  bool is_about_layout(const check::Trace::Input& input) const;
  /// Why a native call from this state would not show the violation.
  std::vector<std::string> obstacles(const ir::Violation& violation) const;
  /// In bytes, if the run keeps a record of it.
  std::optional<ir::Integer> size_of_object(const ir::Integer& address) const;

  /// As the entry function would read it, such as `a[2]` or `p->count`.
  std::string name_of(const Cell& cell) const;
  /// The cells that are worth showing, with their names for origins.
  std::vector<check::Trace::Input> named_cells(size_t most) const;
  /// As in `a + 1`, `&table[2]` or `NULL`. Nothing if it is the first to lead to an object of its own.
  std::optional<std::string> value_of(const Pointer& pointer) const;
  std::string spell(ir::Expr expr) const;

  static ir::Integer start_of_object(const ir::Integer& address);

 private:
  void find_pointers(const check::Trace& trace);
  ir::Valuation valuation() const;
  std::map<ir::Expr, ir::Integer> stored_scalars(const check::Trace& trace) const;
  std::optional<check::Trace::Input> take_joined(std::span<const Cell>& cells) const;
  void find_cells(const check::Trace& trace);
  const ir::Object& object_at(const ir::Integer& address) const;
  /// By way of the nearest pointer into its object, or else of the object's name. Empty if there is neither.
  ir::Expr path_to(const ir::Integer& address) const;

  const ir::Program& program_;
  std::map<ir::Expr, ir::Integer> values_;  ///< Of scalars, at the call.
  std::vector<Pointer> pointers_;
  std::vector<Cell> cells_;
  std::set<const check::Trace::Input*> cell_inputs_, idle_inputs_;
};

}  // namespace predicant::report

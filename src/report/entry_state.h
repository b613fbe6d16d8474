#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "check/verdict.h"

namespace predicant::report {

/// The arguments with which a failing run calls the entry function, and the memory that it starts with.
class EntryState {
 public:
  /// One that the run read before it wrote it.
  struct Cell {
    const check::Trace::Input* input = nullptr;
    ir::Integer address;
  };

  EntryState(const check::Trace& trace, const ir::Program& program);

  /// By address.
  const std::vector<Cell>& cells() const { return cells_; }
  bool is_cell(const check::Trace::Input& input) const { return cell_inputs_.contains(&input); }
  /// The value of each parameter of the entry function; none if the run ends before that is called.
  const std::map<ir::Expr, ir::Integer>& arguments() const { return arguments_; }
  /// As the entry function would read it, such as `a[2]` or `p->count`.
  std::string name_of(const Cell& cell) const;
  /// A pointer in terms of an earlier parameter that points into the same object, as in `a + 1`.
  std::optional<std::string> alias_of(ir::Expr parameter) const;

  static ir::Integer start_of_object(const ir::Integer& address);

 private:
  void find_arguments(const check::Trace& trace);
  /// The first parameter that points into the object, and by preference, at or before the address.
  ir::Expr parameter_for(const ir::Integer& address) const;
  std::string spell(ir::Expr expr) const;

  const ir::Program& program_;
  std::map<ir::Expr, ir::Integer> arguments_;
  std::vector<Cell> cells_;
  std::set<const check::Trace::Input*> cell_inputs_;
};

}  // namespace predicant::report

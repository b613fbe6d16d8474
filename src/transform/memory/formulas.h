// Lowers what only specifications have: reads that nothing checks, Valid and Old.
#pragma once

#include "transform/memory/extents.h"

namespace predicant::transform::memory {

class Formulas {
 public:
  using Lower = std::function<ir::Expr(ir::Expr)>;

  Formulas(const Layout& layout, const Extents& extents) : layout_(layout), extents_(extents) {}

  /// If set, gives what is read at an address where a region of scalars has none.
  std::function<ir::Expr(const Region&, ir::Expr address)> read_outside;
  /// If set, gives what a read finds there, given what the region holds.
  std::function<ir::Expr(const Region&, ir::Expr address, ir::Type, ir::Expr held)> read_through;

  static bool handles(ir::Expr node) {
    return node.is(ir::Op::Load) || node.is(ir::Op::Valid) || node.is(ir::Op::Old);
  }
  /// `lower` is applied to the operands. An Old takes only the variable or the memory itself from the earlier
  /// state, not the address. Empty if the program keeps no record of what the node asks about.
  ir::Expr lower(ir::Expr node, const Lower& lower) const;

 private:
  ir::Expr lower_in(ir::FunctionId entered, ir::Expr node, const Lower& lower) const;
  ir::Expr read(const Region& region, ir::Expr address, ir::Type type) const;
  ir::Expr is_valid(const Place& place, ir::Expr bytes, bool writable) const;
  ir::Expr has_ended(const Place& place) const;

  const Layout& layout_;
  const Extents& extents_;
};

/// See Program::lower_expression.
ir::Expr lower_expression(const Layout& layout, const Extents& extents, ir::Expr expression);

}  // namespace predicant::transform::memory

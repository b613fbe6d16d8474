// What the program can find out about its pointers, other than by reading and writing through them. The start
// function offers only those cases that can be told apart, which keeps most proofs simple.
#pragma once

#include <map>
#include <set>

#include "frontend/annotations.h"

namespace predicant::frontend {

/// The pointers that an address or a difference is made of: variables, Loads and Addresses.
std::vector<ir::Expr> pointer_terms(ir::Expr value);

class PointerUses {
 public:
  /// A `\separated` of ranges that the same contract calls valid shows nothing new.
  void add_contract(const std::vector<Clause>& contract);
  void add_program(const ir::Program& program);
  void add_formula(ir::Expr formula);
  void ignore(ir::Expr formula) { seen_.insert(formula); }

  /// Whether the pointer may be compared with anything, null included.
  bool is_tested(ir::Expr pointer) const { return is_among(tested_, pointer); }
  bool is_compared_with_pointers(ir::Expr pointer) const { return is_among(compared_, pointer); }
  /// Whether the pointer may become an integer, which shows its alignment: by a cast, or through memory.
  bool is_converted(ir::Expr pointer) const {
    return (converts_ || pointer.is(ir::Op::Variable)) && root(pointer) == root(memory_);
  }
  bool may_be_compared(ir::Expr a, ir::Expr b) const {
    return root(a) == root(b) && is_compared_with_pointers(a);
  }
  /// Whether some clause may fail because an object is larger than it has to be, or writable.
  bool asks_for_invalidity() const { return asks_for_invalidity_; }

 private:
  ir::Expr root(ir::Expr pointer) const;
  bool is_among(const std::vector<ir::Expr>& pointers, ir::Expr pointer) const;
  void join(ir::Expr target, ir::Expr value);
  void add_statement(const ir::Program& program, const ir::Statement& statement);
  void note_polarity(ir::Expr formula);

  ir::Expr memory_ = ir::make_symbol("memory", ir::Type::pointer());  ///< Stands for all stored pointers.
  mutable std::map<ir::Expr, ir::Expr> parents_;
  std::set<ir::Expr> seen_;
  std::vector<ir::Expr> tested_, compared_;
  bool converts_ = false;
  bool asks_for_invalidity_ = false;
};

}  // namespace predicant::frontend

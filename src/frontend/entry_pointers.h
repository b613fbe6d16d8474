// Gives the pointers that the entry function's `requires` calls valid something to point to.
//
// Each gets an object of its own, and may also point into those of the pointers that it is not separated
// from, at any aligned offset. The caller then assumes the precondition, which drops the choices that break
// it. Where the precondition names one range, the object is no larger than that, since a run that fails with
// a larger one fails with this one too.
#pragma once

#include "frontend/emitter.h"
#include "frontend/pointer_uses.h"

namespace predicant::frontend {

class EntryPointers {
 public:
  /// `is_free` tells whether a variable, or the object at an Address, may start with any value.
  EntryPointers(const std::vector<Clause>& contract, const PointerUses& uses, ir::Program& program,
                const std::function<bool(ir::Expr)>& is_free);

  /// Whether set_up() gives this parameter its value.
  bool covers(ir::Expr parameter) const;
  /// `in_start` turns the entry function's terms into the start function's. A pointer may also lead into one
  /// of the `globals` that holds its type. Returns whether some pointer could be left out of one.
  bool set_up(Emitter& out, const std::function<ir::Expr(ir::Expr)>& in_start,
              const std::vector<ir::ObjectId>& globals);
  bool empty() const { return pointers_.empty(); }

 private:
  struct Pointer {
    ir::Expr base;  ///< A variable or a Load.
    std::string name;
    const ir::SourceType* pointee = nullptr;
    std::vector<ir::Expr> claims;  ///< The Valid atoms about it.
    size_t group = 0;
    bool is_tight = false;   ///< It has one range, which is valid for certain and known beforehand.
    ir::Expr target, shift;  ///< Which object it points into, and where.
  };

  Pointer& pointer_for(ir::Expr base);
  void add_claims(const Clause& clause, const std::function<bool(ir::Expr)>& is_free);
  void add_compared(const std::vector<Clause>& contract, const std::function<bool(ir::Expr)>& is_free);
  bool is_tight(const Pointer& pointer) const;
  bool are_separated(const Pointer& a, const Pointer& b) const;
  void form_groups();

  // In entry_objects.cpp.
  uint64_t alignment_of(const ir::SourceType* type) const;
  uint64_t step_of(const std::vector<Pointer*>& group);
  void set_up_group(const std::vector<Pointer*>& group, const std::vector<ir::ObjectId>& globals);
  ir::Expr allocate(const Pointer& pointer, bool is_writable, ir::Expr size);
  ir::Expr or_anywhere(const Pointer& pointer, ir::Expr inside);
  void store(const Pointer& pointer, ir::Expr value);

  const PointerUses& uses_;
  ir::Program& program_;
  std::vector<Pointer> pointers_;
  std::set<ir::Expr> certain_;  ///< The conjuncts of the precondition.
  std::vector<Clause::Separation> separations_;
  ir::Position unsupported_;

  Emitter* out_ = nullptr;
  std::function<ir::Expr(ir::Expr)> in_start_;
  std::map<ir::Expr, ir::Expr> values_;  ///< By base.
  bool skips_globals_ = false;
};

}  // namespace predicant::frontend

// Storage for variables, by shallow binding. A variable has one slot whatever the depth of recursion, so that
// compiled code can name it. An activation that sets a variable first moves the old contents to a trail, and
// puts them back when it returns. A call thus costs only the variables that it touches.
#pragma once

#include <vector>

#include "ir/expr.h"

namespace predicant::check {

using Slot = uint32_t;

template <typename T>
class Slots {
 public:
  explicit Slots(size_t functions) : scopes_(functions + 1) {}

  Slot add(ir::FunctionId owner = ir::no_function) {
    contents_.emplace_back();
    bindings_.push_back({scope_of(owner), unbound});
    return static_cast<Slot>(contents_.size() - 1);
  }

  T& operator[](Slot slot) { return contents_[slot]; }
  /// Whether the latest activation of the owner has set it.
  bool is_bound(Slot slot) const { return bindings_[slot].level == scopes_[bindings_[slot].scope].level; }

  /// The slot, for the latest activation of the owner to set.
  T& bind(Slot slot) {
    if (!is_bound(slot)) {
      Binding& binding = bindings_[slot];
      Scope& scope = scopes_[binding.scope];
      scope.trail.push_back({std::move(contents_[slot]), slot, binding.level});
      binding.level = scope.level;
    }
    return contents_[slot];
  }

  void enter(ir::FunctionId function) { ++scopes_[scope_of(function)].level; }

  void leave(ir::FunctionId function) {
    Scope& scope = scopes_[scope_of(function)];
    for (; !scope.trail.empty() && is_bound(scope.trail.back().slot); scope.trail.pop_back()) {
      Saved& saved = scope.trail.back();
      contents_[saved.slot] = std::move(saved.contents);
      bindings_[saved.slot].level = saved.level;
    }
    --scope.level;
  }

  /// Unbinds every variable.
  void reset() {
    for (Scope& scope : scopes_) scope = Scope();
    for (Binding& binding : bindings_) binding.level = unbound;
  }

  /// The memory in use, apart from what the contents own.
  size_t bytes() const {
    size_t saved = 0;
    for (const Scope& scope : scopes_) saved += scope.trail.size();
    return saved * sizeof(Saved);
  }

  /// Visits the contents of every slot in every activation.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const T& contents : contents_) visit(contents);
    for (const Scope& scope : scopes_) {
      for (const Saved& saved : scope.trail) visit(saved.contents);
    }
  }

 private:
  static constexpr uint32_t unbound = 0;

  struct Binding {
    uint32_t scope, level;
  };
  struct Saved {
    T contents;
    Slot slot;
    uint32_t level;
  };
  struct Scope {
    uint32_t level = 1;  ///< One more than the function's activations.
    std::vector<Saved> trail;
  };

  static uint32_t scope_of(ir::FunctionId owner) { return owner == ir::no_function ? 0 : owner + 1; }

  std::vector<T> contents_;
  std::vector<Binding> bindings_;
  std::vector<Scope> scopes_;
};

}  // namespace predicant::check

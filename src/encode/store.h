#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "ir/expr.h"

namespace predicant::encode {

/// The values of the program's variables, as expressions over the values that they started with. A variable
/// that was never set stands for itself. Copies share what they have in common, so that a branch costs
/// little and a join looks only at what differs.
class Store {
 public:
  ir::Expr get(ir::Expr variable) const;
  void set(ir::Expr variable, ir::Expr value);
  void forget(ir::Expr variable) { set(variable, variable); }
  /// The expression with each variable replaced by its value.
  ir::Expr evaluate(ir::Expr expr) const;

  using Visitor = std::function<void(ir::Expr variable, ir::Expr mine, ir::Expr theirs)>;
  void for_each_difference(const Store& other, const Visitor& visit) const;
  void for_each(const std::function<void(ir::Expr variable, ir::Expr value)>& visit) const;

 private:
  static constexpr size_t fan_out = 32;
  struct Binding {
    ir::Expr variable, value;
  };
  using Page = std::array<Binding, fan_out>;
  using Book = std::array<std::shared_ptr<Page>, fan_out>;

  std::vector<std::shared_ptr<Book>> books_;  // by ir::Variable::index
};

/// Whether it is a constant, or an array that is built from constants alone.
bool is_closed(ir::Expr value);

}  // namespace predicant::encode

// What divides a size or an index. A local variable is judged by all of its definitions at once, a parameter
// by all of its arguments; whatever depends on itself is unknown.
#pragma once

#include <unordered_map>
#include <vector>

#include "ir/program.h"

namespace predicant::analysis {

/// The integers `remainder + k * modulus`. A modulus of 0 leaves one of them, and 1 all.
struct Congruence {
  ir::Integer remainder = 0;
  ir::Integer modulus = 1;

  bool is_constant() const { return modulus.is_zero(); }
};

class Congruences {
 public:
  explicit Congruences(const ir::Program& program);

  Congruence of(ir::Expr value) const { return find(value, 0); }
  /// Every value that a local variable is given. An empty Expr stands for an unknown one.
  std::span<const ir::Expr> definitions(ir::Expr variable) const;

 private:
  void record(const ir::Program& program, const ir::Statement& statement);
  Congruence find(ir::Expr value, unsigned depth) const;
  Congruence derive(ir::Expr value, unsigned depth) const;

  std::unordered_map<ir::Expr, std::vector<ir::Expr>> definitions_;
  mutable std::unordered_map<ir::Expr, Congruence> known_;
};

}  // namespace predicant::analysis

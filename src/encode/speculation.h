// Joins make a read look as if it could hit memory that was never written: through the null that a pointer
// has on another path, say. One such arbitrary value spreads to every pointer and read after it. So an
// unrolling bets that no run does this, and goes on with the written values alone. The solver checks the bet.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "encode/symbolic_state.h"
#include "ir/evaluate.h"

namespace predicant::encode {

class Speculation {
 public:
  struct Bet {
    const Condition* condition;
    ir::Expr lost;  ///< Includes the condition.
    ir::Expr value;
  };

  /// Begins another unrolling.
  void restart();
  /// The symbol stands for a value that was never written. Those of one source are bet on alike.
  void add_unwritten(ir::Expr symbol, ir::Expr source) { sources_.emplace(symbol, source); }
  /// Equals `value` in each run that meets the condition and loses no bet.
  ir::Expr simplify(ir::Expr value, ir::Type type, const Condition* condition);
  const std::vector<Bet>& bets() const { return bets_; }
  /// Whether the model loses a bet. If so, later unrollings make no more bets on that memory.
  bool learn_from(ir::Valuation& model);

 private:
  struct Parts {
    ir::Expr is_unwritten;
    ir::Expr rest;  ///< The value otherwise. Empty if there is none.
    bool has_only_constants = false;
  };

  /// Empty unless the node is an unwritten value.
  ir::Expr source_of(ir::Expr node) const;
  const Parts& parts_of(ir::Expr value);
  Parts split(ir::Expr node) const;

  std::unordered_map<ir::Expr, Parts> parts_;
  std::vector<Bet> bets_;
  std::unordered_map<ir::Expr, ir::Expr> sources_;
  std::unordered_set<ir::Expr> read_sources_;
  unsigned losses_ = 0;
};

}  // namespace predicant::encode

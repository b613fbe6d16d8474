#pragma once

#include <functional>
#include <map>

#include "encode/executor.h"
#include "encode/speculation.h"

namespace predicant::encode {

/// How far each loop, named by its head, and each recursion, named by its entry, is followed.
struct UnrollingBounds {
  /// For repetitions that depend on the input. Those not listed get one.
  std::map<ir::Site, unsigned> open;
  /// For all repetitions together. Those that constants decide cost the solver nothing.
  unsigned total = 16;
};

/// All runs of a program up to some bounds.
struct Unrolling {
  struct Cut {
    ir::Site site;
    bool by_total = false;  ///< Which bound it was.
    auto operator<=>(const Cut&) const = default;
  };

  ir::Expr error;  ///< The run reaches an error location.
  /// The run goes past a bound. If none of these can hold, the unrolling has every run.
  std::map<Cut, ir::Expr> cuts;
  /// The run loses a bet (see speculation.h). The other formulas are right only for runs that do not.
  ir::Expr loses_bet;
  /// Implied by each of the formulas above, and by those of any longer unrolling, until learn_from()
  /// succeeds.
  ir::Expr common;
  std::vector<ChoicePoint> choices;
};

class Unroller final : private Executor {
 public:
  using Executor::Executor;

  Unrolling unroll(const UnrollingBounds& bounds);
  /// Whether the model loses a bet of the last unrolling. The next will then do without that bet.
  bool learn_from(ir::Valuation& model) { return speculation_.learn_from(model); }

 private:
  bool repeats(ir::Site site, Repetitions so_far, const Condition* condition) override;
  ir::Expr assigned_value(ir::Expr target, ir::Expr value, const Condition* condition) override;
  void leaves_unwritten(ir::Expr variable, ir::Expr symbol) override {
    speculation_.add_unwritten(symbol, variable);
  }
  ir::Expr object_number(ir::Expr counter) override;

  const UnrollingBounds* bounds_ = nullptr;
  std::map<Unrolling::Cut, std::vector<const Condition*>> cuts_;
  Speculation speculation_;
};

}  // namespace predicant::encode

#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "check/verdict.h"
#include "encode/unroller.h"
#include "smt/solver.h"

namespace predicant::check {

/// The checker's own unrolling, on one solver. An engine chooses the bounds and the order of the questions;
/// what the answers amount to is decided here, so nothing has to be solved twice.
class BoundedSearch {
 public:
  using Cut = encode::Unrolling::Cut;

  explicit BoundedSearch(const ir::Program& program);

  /// No bound may be smaller than it was before.
  void unroll(const encode::UnrollingBounds& bounds);
  /// Looks for an error within the bounds, and replays it. Nothing if there is none.
  std::optional<Verdict> find_error();
  /// The cuts that some run may still reach. Ask for them, and about them, only after find_error().
  std::vector<Cut> open_cuts() const;
  /// One of these cuts that a run reaches. If there is none, they are no longer open.
  std::optional<Cut> find_cut(const std::vector<Cut>& cuts, std::chrono::milliseconds limit);
  /// True, once the unrolling is known to have no error and no open cut.
  std::optional<Verdict> conclusion() const;

 private:
  smt::Answer ask(ir::Expr question, std::chrono::milliseconds limit);

  const ir::Program& program_;
  encode::Unroller unroller_;
  encode::UnrollingBounds bounds_;
  encode::Unrolling unrolling_;
  bool is_safe_ = false;  // within the bounds
  std::unique_ptr<smt::Solver> solver_;
};

}  // namespace predicant::check

// Combined-case k-induction (Donaldson, Haller, Kroening and Rümmer, 2011). Each time that control enters a
// loop, more than k rounds are unrolled as they are. Then whatever the loop writes becomes arbitrary, k
// rounds are assumed to come back to the head, and one last round may fail or leave. A longer run maps to
// this by leaving out all between its first rounds and its last k + 1. What the loop does not write keeps its
// value, and inner loops are treated alike in each round.
#pragma once

#include <functional>

#include "encode/blocks.h"

namespace predicant::encode {

class InductiveUnroller final : private Executor {
 public:
  /// Gives what is known to hold at a loop head, in terms of the values there. It may also fix some of them.
  using Knowledge = std::function<ir::Expr(const Point& head, Store& values)>;

  explicit InductiveUnroller(const ir::Program& program) : Executor(program), call_graph_(program) {}

  /// False if the program is recursive, or a function begins at a loop head.
  bool applies();
  /// A formula that is satisfiable if any run fails. Up to `counted_rounds` rounds that constants decide are
  /// unrolled before the induction begins.
  ir::Expr unroll(unsigned k, unsigned counted_rounds, Knowledge knowledge);

 private:
  /// One stay in a loop.
  struct Stay {
    unsigned visits = 0;              ///< Of the head.
    unsigned open_rounds = 0;         ///< Those that constants did not decide.
    std::optional<unsigned> assumed;  ///< The rounds since the values became arbitrary.
    size_t promise = 0;
  };
  /// A run that begins the assumed rounds completes them.
  struct Promise {
    ir::Expr begun, completed;
  };

  bool stops_at(ir::Site site, SymbolicState& state) override;
  bool repeats(ir::Site site, Repetitions so_far, const Condition* condition) override;
  void separate_locals(ir::FunctionId function, Store& values);
  bool visit_head(ir::Site head, SymbolicState& state);
  const std::vector<ir::Expr>& written_in(ir::Site head);

  analysis::CallGraph call_graph_;
  std::map<ir::Site, std::vector<ir::Expr>> written_;
  unsigned k_ = 0, counted_rounds_ = 0;
  Knowledge knowledge_;
  std::map<ir::Site, Stay> stays_;
  std::vector<Promise> promises_;
  std::vector<ir::Expr> facts_;
};

}  // namespace predicant::encode

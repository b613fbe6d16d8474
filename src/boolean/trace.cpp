#include "boolean/trace.h"

namespace predicant::boolean {

std::vector<Step> Trace::steps_of(size_t root, size_t count, const ir::Integer& skipped) const {
  struct Frame {
    const Activation* activation;
    size_t next;
    std::vector<bool> globals;
  };
  std::vector<Step> result;
  ir::Integer to_skip = skipped;
  std::vector<Frame> stack{{&activations[root], 0, activations[root].moves.front().before.globals}};
  while (!stack.empty() && result.size() < count) {
    Frame& frame = stack.back();
    if (frame.next == frame.activation->moves.size()) {
      stack.pop_back();
      continue;
    }
    const Activation& activation = *frame.activation;
    const Move& move = activation.moves[frame.next++];
    for (const unsigned global : footprints[activation.procedure])
      frame.globals[global] = move.before.globals[global];
    if (to_skip.is_zero()) {
      const Valuation& last = activation.exit ? *activation.exit : move.before;
      const Valuation& next =
          frame.next < activation.moves.size() ? activation.moves[frame.next].before : last;
      Valuation after{frame.globals, next.locals};
      for (const unsigned global : footprints[activation.procedure])
        after.globals[global] = next.globals[global];
      result.push_back({move.statement,
                        activation.procedure,
                        stack.size() - 1,
                        move.taken,
                        {frame.globals, move.before.locals},
                        after});
    } else {
      to_skip -= 1;
    }
    if (move.statement->kind != Kind::Call) continue;
    const Activation& callee = activations[move.callee];
    if (callee.length <= to_skip) {
      to_skip -= callee.length;
    } else {
      stack.push_back({&callee, 0, frame.globals});
    }
  }
  return result;
}

}  // namespace predicant::boolean

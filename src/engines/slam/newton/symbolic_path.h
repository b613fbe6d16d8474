// The first step of Newton (Ball and Rajamani, 2002): one path is executed with a symbol for each unknown.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "encode/executor.h"
#include "ir/program.h"

namespace predicant::engines::slam {

/// An edge that a path takes. The steps of a callee follow its call, and it returns when they reach its exit.
struct PathStep {
  ir::Site site;
  unsigned edge = 0;
};

struct Event {
  enum class Kind : uint8_t { Assign, Havoc, Assume, Enter, Leave };

  Kind kind = Kind::Assume;
  ir::FunctionId function = 0;  ///< For Enter and Leave, the caller.
  ir::LocationId location = 0;
  ir::Expr target;
  ir::Expr written;  ///< The assigned value or the condition, as the program has it.
  ir::Expr value;    ///< The same over the path's symbols.
  /// The comparisons of pointers in `written` that the path decides, as the literals that hold.
  std::vector<ir::Expr> aliasing;
  const ir::Call* call = nullptr;
  size_t entered_at = 0;  ///< For Leave: the index of its Enter.
};

struct SymbolicPath {
  std::vector<Event> events;
  std::vector<encode::ChoicePoint> choices;
};

class PathExecutor {
 public:
  explicit PathExecutor(const ir::Program& program);

  /// The steps begin at the entry of any function, where each variable stands for itself.
  SymbolicPath execute(std::span<const PathStep> steps);
  /// Gives the events new values, as if each variable held what `values` says before the first. Returns what
  /// the variables hold after the last.
  encode::Store evaluate(std::span<Event> events, encode::Store values,
                         std::vector<encode::ChoicePoint>* choices = nullptr);

 private:
  /// The same on each path, so that what has been learnt about a formula serves again.
  ir::Expr symbol(ir::Expr variable, size_t occurrence);
  std::vector<ir::Expr> aliasing_in(ir::Expr written, const encode::Store& values);
  const std::vector<ir::Expr>& unassigned(ir::FunctionId function);

  const ir::Program& program_;
  std::vector<std::vector<ir::Expr>> locals_;
  std::vector<std::optional<std::vector<ir::Expr>>> unassigned_;
  std::unordered_map<ir::Expr, std::vector<ir::Expr>> symbols_;
  std::unordered_map<ir::Expr, std::vector<ir::Expr>> pointer_tests_;
};

}  // namespace predicant::engines::slam

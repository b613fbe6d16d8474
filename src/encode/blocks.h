// Adjustable-block encoding (Beyer, Keremoglu and Wendler, 2010): the program as loop-free transitions
// between cut points. Calls are followed into, so a point carries its call stack. A recursive function is cut
// off instead: one transition descends into it, and another steps over the call by way of its summary.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/call_graph.h"
#include "encode/executor.h"

namespace predicant::encode {

/// Where blocks end. Each includes the loop heads.
enum class Granularity : uint8_t { Statements, Loops, Functions };

struct Point {
  enum class Kind : uint8_t {
    Entry,   ///< of the program, or of a recursive function
    Inside,  ///< before the location `site` runs
    Exit,    ///< of a recursive function; what holds here is its summary
    Error,   ///< stands for all error locations
  };

  Kind kind = Kind::Error;
  std::vector<ir::Site> calls;  ///< Since the last Entry, outermost first.
  ir::Site site;

  auto operator<=>(const Point&) const = default;
};

using PointId = uint32_t;

/// All paths from one point to another that pass no third. Its expressions are over the program's variables
/// at the source, and over symbols for what the paths choose.
struct Transition {
  /// The recursive call with which the paths begin.
  struct Callee {
    PointId exit = 0;
    Store at_entry;
    /// Only for the variables of Blocks::interface(). What the callee returns and writes are new symbols.
    Store at_exit;
  };

  PointId source = 0, target = 0;
  ir::Expr guard;
  Store values;  ///< At the target.
  std::shared_ptr<const std::vector<ChoicePoint>> choices;
  std::shared_ptr<const Callee> callee;
};

class Blocks : private Executor {
 public:
  static constexpr PointId start = 0;
  static constexpr PointId error = 1;

  Blocks(const ir::Program& program, Granularity granularity);

  using Executor::loops;
  using Executor::program;
  Granularity granularity() const { return granularity_; }
  const Point& point(PointId id) const { return points_[id]; }
  PointId id_of(const Point& point);
  size_t point_count() const { return points_.size(); }
  bool is_loop_head(PointId id);
  /// Whether the variable is global, or belongs to a function that is active at the point. At an Exit, of the
  /// locals only the result and the old values are.
  bool is_in_scope(PointId id, ir::Expr variable);
  /// The result, the written globals, and the old values of those and of the parameters.
  const std::vector<ir::Expr>& interface(ir::FunctionId function);

  /// At most one transition for each target, apart from a descent. `known` has values that variables are
  /// taken to have at the source.
  std::vector<Transition> leaving(PointId source, const Store& known);

 private:
  struct Signature {
    std::vector<ir::Expr> written, remembered, interface;
  };

  bool stops_at(ir::Site site, SymbolicState& state) override;
  const ir::Call* recursive_call_at(ir::Site site) const;
  bool is_cut(ir::Site site);
  const Signature& signature(ir::FunctionId id);
  std::shared_ptr<const Transition::Callee> step_over(const ir::Call& call, Store& values);

  Granularity granularity_;
  analysis::CallGraph call_graph_;
  std::deque<Point> points_;
  std::map<Point, PointId> ids_;
  std::vector<std::vector<bool>> cuts_;
  std::map<ir::FunctionId, Signature> signatures_;
  std::map<PointId, std::vector<SymbolicState>> arrivals_;
};

}  // namespace predicant::encode

#pragma once

#include <map>
#include <unordered_set>

#include "domains/analysis.h"
#include "domains/value/outcomes.h"

namespace predicant::domains {

/// Explicit values (Beyer and Löwe, 2013) for the variables that refinement has asked for. Of a value that
/// an input decides, a state keeps only the cells (see Landmarks) in which it lies.
class ValueAnalysis final : public Analysis {
 public:
  enum class Tracking : uint8_t {
    None,
    /// States that differ only inside a cell are merged into one with an interval, so a counter stays finite.
    Ranges,
    Values,
  };

  explicit ValueAnalysis(encode::BlockGraph& graph);

  StatePtr initial() override;
  std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                 ir::Expr assumption) override;
  StatePtr merge(const StatePtr& state, const StatePtr& reached, encode::PointId point) override;
  size_t partition(const State& state) override;
  size_t family(const State& state) override;
  bool covers(const State& larger, const State& smaller) override;
  ir::Expr formula(const State& state) override { return box_of(state).formula(); }
  bool is_refinable() const override { return true; }
  /// Tracks the variables of the fact, but leaves counters to the domains that it is composed with.
  bool refine(encode::PointId point, ir::Expr fact) override;

  static const Box& box_of(const State& state);
  bool is_counter(ir::Expr variable) const { return counters_.contains(variable); }
  Tracking tracking(ir::Expr variable) const;
  /// Raises the variable by a level; only a counter stops at Ranges. False if it is at the top.
  bool track_closer(ir::Expr variable);
  /// Tracks all determined_variables(): the counters at least at this level, and the others' values. False if
  /// nothing changes.
  bool track_determined(Tracking counters);

 private:
  const std::vector<ir::Expr>& tracked_at(encode::PointId point);
  const std::vector<Box>& outcomes(const Residue& residue, const Box& inputs);
  /// With each counter that is tracked at most this closely blown up to its cells.
  Box outline_of(Box box, Tracking up_to);
  /// The step's guard and tracked values in all states of the box's family.
  Residue specialise(const encode::Transition& step, const Box& box);
  StatePtr make_state(Box box, unsigned merges = 0);

  encode::BlockGraph& graph_;
  Landmarks landmarks_;
  std::unordered_set<ir::Expr> counters_;
  std::unordered_map<ir::Expr, Tracking> tracking_;
  std::unordered_map<encode::PointId, std::vector<ir::Expr>> tracked_;
  std::map<std::pair<const encode::Transition*, size_t>, std::pair<Box, Residue>> specialised_;
  /// Many states leave the same residue.
  std::map<std::vector<ir::Expr>, std::vector<Box>> outcomes_;
};

}  // namespace predicant::domains

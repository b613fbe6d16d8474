// Decides formulas by branch and bound. A box gives each input an interval. If interval arithmetic makes a
// formula false on the box, it is dropped; if it makes all true, any point of it is a model; otherwise it is
// cut in two. The cost grows with the inputs but not with the width of the arithmetic, so this is strong
// just where circuits are weak: many products, quotients or floats over a few inputs.
#pragma once

#include <span>
#include <vector>

#include "smt/boxes/range.h"
#include "smt/deadline.h"
#include "smt/solver.h"

namespace predicant::smt {

class BoxSearch {
 public:
  explicit BoxSearch(std::span<const ir::Expr> formulas);

  /// After Unknown, another call goes on from where this one stopped.
  Answer run(Deadline deadline);
  /// Whether it has met a box that it cannot hope to decide.
  bool is_stuck() const { return stuck_; }
  /// After Sat.
  ir::Valuation model() const;
  /// After Unsat: whether the formula at this index was needed.
  bool needs(size_t formula) const { return needed_[formula]; }

 private:
  using Index = uint32_t;  // of a step
  static constexpr Index nowhere = UINT32_MAX;

  /// The cut that would do most to narrow a range.
  struct Advice {
    Index input = nowhere;
    Index comparison = nowhere;  ///< Of the input with a constant, at which to cut. Otherwise it is halved.
    unsigned cost = UINT32_MAX;
  };

  struct Step {
    ir::Expr node;
    Index first_operand = 0;  // in operands_
    bool is_input = false;
    unsigned halvings = 0;  // of an input, on the way to the current box
    Range range;
    Advice advice;
    size_t depth = 0;  // of the box in which the range was found
    uint64_t box = 0;
  };

  struct Cut {
    Index input;
    ir::Bounds whole;
    ir::Integer last_of_lower;
    bool is_halving;
    bool in_second_part = false;
  };

  std::span<const Index> operands_of(const Step& step) const;
  bool is_current(const Step& step) const;
  const Step& evaluate(Index root);
  Index missing_operand(const Step& step) const;
  void compute(Index index);
  Advice advise(Index index) const;
  void cut(const Advice& advice);
  void enter(const Cut& cut);
  bool next_box();

  std::vector<Step> steps_;
  std::vector<Index> operands_;
  std::vector<Index> roots_;
  std::vector<Index> inputs_;
  std::vector<bool> needed_;
  std::vector<Cut> cuts_;
  std::vector<uint64_t> boxes_{1};  // the serial numbers of the current box and of those around it
  uint64_t box_count_ = 1;
  bool stuck_ = false;
  std::vector<Index> pending_;
  std::vector<const Range*> ranges_;
};

}  // namespace predicant::smt

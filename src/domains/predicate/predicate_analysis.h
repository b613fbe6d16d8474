#pragma once

#include "domains/analysis.h"
#include "domains/predicate/abstraction.h"

namespace predicant::domains {

/// Predicate abstraction. A step only notes the block; the abstraction is the precision adjustment after it.
class PredicateAnalysis final : public Analysis {
 public:
  enum class Mode : uint8_t { Boolean, Cartesian };

  PredicateAnalysis(encode::BlockGraph& graph, smt::SolverPool& solvers, Mode mode,
                    const ir::PredicateMap& given);

  StatePtr initial() override;
  std::vector<StatePtr> transfer(const StatePtr& state, const encode::Transition& step,
                                 ir::Expr assumption) override;
  StatePtr adjust(StatePtr state, encode::PointId point, std::span<const StatePtr> reached) override;
  bool stop(const StatePtr& state, std::span<const StatePtr> reached) override;
  bool covers(const State& larger, const State& smaller) override;
  ir::Expr formula(const State& state) override;
  bool is_refinable() const override { return true; }
  bool refine(encode::PointId point, ir::Expr fact) override;

  const Precision& precision() const { return precision_; }

 private:
  Mode mode_;
  bdd::Atoms atoms_;
  Precision precision_;
  Abstractor abstractor_;
};

}  // namespace predicant::domains

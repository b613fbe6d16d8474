#include <algorithm>

#include "engines/state_graph/successors.h"
#include "ir/quantifier.h"

namespace predicant::engines::state_graph {
namespace {

using ir::Expr;
using smt::Answer;

/// What one command does to the predicates in one state.
class CubeStep {
 public:
  CubeStep(Abstraction& abstraction, smt::Solver& solver, std::vector<Expr> facts,
           const std::vector<Expr>& after)
      : abstraction_(abstraction),
        solver_(solver),
        facts_(std::move(facts)),
        after_(after),
        seen_(after.size()) {}

  /// None if the command is disabled.
  std::optional<Cube> successor() {
    if (!is_possible(ir::boolean(true))) return std::nullopt;
    Cube cube;
    for (unsigned i = 0; i < after_.size(); ++i) {
      if (is_given(after_[i]) || is_given(!after_[i])) {
        cube.emplace_back(i, is_given(after_[i]));
      } else if (!seen_[i].when_false && !is_possible(!after_[i])) {
        cube.emplace_back(i, true);
      } else if (!seen_[i].when_true && !is_possible(after_[i])) {
        cube.emplace_back(i, false);
      }
    }
    return cube;
  }

 private:
  /// A value that some model has shown needs no query of its own.
  struct Seen {
    bool when_false = false, when_true = false;
  };

  bool is_given(Expr formula) const { return formula.is_true() || std::ranges::count(facts_, formula) != 0; }

  bool is_possible(Expr formula) {
    facts_.push_back(formula);
    const Answer answer = abstraction_.ask(solver_, facts_);
    facts_.pop_back();
    for (size_t i = 0; answer == Answer::Sat && i < after_.size(); ++i) {
      if (!ir::is_quantified(after_[i]))
        (solver_.holds(after_[i]) ? seen_[i].when_true : seen_[i].when_false) = true;
    }
    return answer != Answer::Unsat;
  }

  Abstraction& abstraction_;
  smt::Solver& solver_;
  std::vector<Expr> facts_;
  const std::vector<Expr>& after_;
  std::vector<Seen> seen_;
};

class CubeSuccessors final : public Successors {
 public:
  CubeSuccessors(Abstraction& abstraction, bool splits) : abstraction_(abstraction), splits_(splits) {}

  void expand(size_t command, const std::vector<Cube>& frontier, const Sink& sink) override {
    const Command& step = abstraction_.command(command);
    const std::vector<Expr> after = abstraction_.after(step);
    const auto solver = abstraction_.solver_for(command);
    for (const Expr formula : after) {
      if (!ir::is_quantified(formula)) solver->observe(formula);
    }
    for (size_t from = 0; from < frontier.size(); ++from) {
      std::vector<Expr> facts = abstraction_.meaning(step.source, frontier[from]);
      facts.push_back(step.guard);
      const std::optional<Cube> cube = CubeStep(abstraction_, *solver, std::move(facts), after).successor();
      if (!cube) continue;
      const auto emit = [&](const Cube& to) { return sink(from, to); };
      if (!(splits_ && cube->size() < after.size() ? split(step.target, *cube, emit) : emit(*cube))) return;
    }
  }

 private:
  bool split(PointId point, const Cube& cube, const std::function<bool(const Cube&)>& emit) {
    if (const auto found = full_cubes_.find({point, cube}); found != full_cubes_.end())
      return std::ranges::all_of(found->second, emit);
    const std::vector<Expr>& predicates = abstraction_.before(point);
    std::vector<Cube> cubes;
    const auto add_cube = [&](const std::vector<bool>& values) {
      Cube& full = cubes.emplace_back();
      for (const bool value : values) full.emplace_back(full.size(), value);
      return emit(full);
    };
    if (!for_each_valuation(abstraction_, *Abstraction::solver_for(predicates),
                            abstraction_.meaning(point, cube), predicates, add_cube)) {
      return false;
    }
    full_cubes_[{point, cube}] = std::move(cubes);
    return true;
  }

  Abstraction& abstraction_;
  bool splits_;
  std::map<std::pair<PointId, Cube>, std::vector<Cube>> full_cubes_;
};

}  // namespace

std::unique_ptr<Successors> make_cube_successors(Abstraction& abstraction, bool splits) {
  return std::make_unique<CubeSuccessors>(abstraction, splits);
}

}  // namespace predicant::engines::state_graph

// Cubes are tried by length, and none is extended once it decides the goal. Most never reach the solver: each
// model that it gives is kept, and shows of every cube that holds in it that it cannot imply the opposite.
#include "engines/slam/c2bp/cubes.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engines/slam/c2bp/truth_table.h"
#include "engines/slam/sampler.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "smt/alternating.h"

namespace predicant::engines::slam::c2bp {
namespace {

using ir::Expr;

constexpr std::chrono::milliseconds time_for_query{500};
constexpr unsigned most_queries_for_goal = 400;
constexpr unsigned queries_before_sampling = 3, samples_for_candidate = 24;
constexpr unsigned most_unanswered_for_goal = 2;
constexpr size_t most_cubes_for_goal = 500'000;
/// What earlier queries leave behind in a solver slows the later ones.
constexpr uint64_t most_queries_for_solver = 150;

uint64_t bit(size_t index) {
  return uint64_t{1} << index;
}

}  // namespace

class CubeSearch::Enumeration {
 public:
  Enumeration(CubeSearch& search, Expr goal, const std::vector<Expr>& candidates)
      : search_(search),
        goal_(goal),
        candidates_(candidates),
        formulas_(candidates),
        table_(candidates.size()) {
    formulas_.push_back(goal);
    is_complete_ = table_.fill_completely(candidates, goal);
    for (const Expr candidate : candidates) neighbours_.push_back(sharing_with(candidate));
    near_goal_ = sharing_with(goal);
  }

  Implicants run(unsigned longest) {
    std::vector<Cube> open;
    if (stays_open({})) open.emplace_back();
    for (unsigned length = 1; length <= longest && !open.empty(); ++length) {
      for (const Cube shorter : std::exchange(open, {})) {
        for (size_t next = std::bit_width(shorter.members()); next < candidates_.size(); ++next) {
          if (is_spent()) return std::move(found_);
          for (const Cube cube : {Cube{shorter.positive | bit(next), shorter.negative},
                                  Cube{shorter.positive, shorter.negative | bit(next)}}) {
            if (stays_open(cube) && length < longest) open.push_back(cube);
          }
        }
      }
    }
    return std::move(found_);
  }

 private:
  bool is_spent() const {
    return queries_ > most_queries_for_goal || unanswered_ >= most_unanswered_for_goal ||
           cubes_ > most_cubes_for_goal;
  }

  uint64_t sharing_with(Expr formula) {
    const std::vector<Expr>& own = search_.variables(formula);
    uint64_t sharing = 0;
    for (size_t i = 0; i < candidates_.size(); ++i) {
      if (std::ranges::any_of(search_.variables(candidates_[i]),
                              [&](Expr variable) { return std::ranges::binary_search(own, variable); })) {
        sharing |= bit(i);
      }
    }
    return sharing;
  }

  /// A literal that no chain of shared variables links to the goal cannot help to decide it.
  bool is_linked_to_goal(Cube cube) const {
    uint64_t near = near_goal_, apart = cube.members();
    while ((apart & near) != 0) {
      const int index = std::countr_zero(apart & near);
      apart &= ~bit(index);
      near |= neighbours_[index];
    }
    return apart == 0;
  }

  /// Whether the cube is contradictory, or one of its literals follows from the others.
  bool is_degenerate(Cube cube) const {
    return std::ranges::any_of(contradictory_, [&](Cube known) {
      return (known.members() & ~cube.members()) == 0 &&
             std::popcount((known.positive ^ cube.positive) & known.members()) <= 1;
    });
  }

  /// Records the cube if it decides the goal. True if a longer one still might.
  bool stays_open(Cube cube) {
    ++cubes_;
    const bool seen_true = table_.has_row(cube, true), seen_false = table_.has_row(cube, false);
    if (seen_true && seen_false) return true;
    const auto is_part = [&](Cube part) { return cube.contains(part); };
    if (std::ranges::any_of(found_.of_true, is_part) || std::ranges::any_of(found_.of_false, is_part) ||
        is_degenerate(cube)) {
      return false;
    }
    if (!is_complete_ && !is_linked_to_goal(cube)) return true;

    const bool may_hold = seen_true || is_possible(cube, true);
    const bool may_fail = seen_false || is_possible(cube, false);
    if (may_hold && may_fail) return true;
    (may_hold ? found_.of_true : may_fail ? found_.of_false : contradictory_).push_back(cube);
    if (!may_hold && !may_fail && !is_complete_) search_.contradictions_.insert(literals_of(cube));
    return false;
  }

  std::vector<Expr> literals_of(Cube cube) const {
    std::vector<Expr> literals;
    for (uint64_t rest = cube.members(); rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      literals.push_back((cube.positive & bit(index)) != 0 ? candidates_[index] : !candidates_[index]);
    }
    std::ranges::sort(literals);
    return literals;
  }

  void add_sampled_rows() {
    Sampler sampler(formulas_);
    for (size_t row = 0; row < samples_for_candidate * candidates_.size() && sampler.is_usable(); ++row) {
      ir::Valuation state = sampler.next();
      uint64_t holding = 0;
      for (size_t i = 0; i < candidates_.size(); ++i) holding |= state.holds(candidates_[i]) ? bit(i) : 0;
      table_.add_row(holding, state.holds(goal_));
    }
  }

  bool is_possible(Cube cube, bool goal_value) {
    if (is_complete_) return false;
    std::vector<Expr> literals = literals_of(cube);
    if (search_.contradictions_.contains(literals)) return false;
    if (!solver_) {
      solver_ = search_.solver_for(formulas_);
      for (const Expr candidate : candidates_) solver_->observe(candidate);
    }
    literals.push_back(goal_value ? goal_ : !goal_);
    if (++queries_ == queries_before_sampling) add_sampled_rows();
    const smt::Answer answer = solver_->check(literals);
    if (answer == smt::Answer::Unknown) ++unanswered_;
    if (answer == smt::Answer::Sat) {
      uint64_t holding = 0;
      for (size_t i = 0; i < candidates_.size(); ++i) holding |= solver_->holds(candidates_[i]) ? bit(i) : 0;
      table_.add_row(holding, goal_value);
    }
    return answer != smt::Answer::Unsat;
  }

  CubeSearch& search_;
  Expr goal_;
  const std::vector<Expr>& candidates_;
  std::vector<Expr> formulas_;
  TruthTable table_;
  bool is_complete_ = false;
  std::vector<uint64_t> neighbours_;
  uint64_t near_goal_ = 0;
  std::shared_ptr<smt::Solver> solver_;
  Implicants found_;
  std::vector<Cube> contradictory_;
  unsigned queries_ = 0, unanswered_ = 0;
  size_t cubes_ = 0;
};

const Implicants& CubeSearch::implicants(Expr goal, const std::vector<Expr>& candidates, unsigned longest) {
  const auto [found, is_new] = answers_.try_emplace({goal, candidates, longest});
  if (is_new && is_plain(goal)) found->second = Enumeration(*this, goal, candidates).run(longest);
  return found->second;
}

const std::vector<Expr>& CubeSearch::variables(Expr formula) {
  const auto [found, is_new] = variables_.try_emplace(formula);
  if (is_new) {
    found->second = ir::variables_of(formula);
    std::ranges::sort(found->second);
  }
  return found->second;
}

std::shared_ptr<smt::Solver> CubeSearch::solver_for(const std::vector<Expr>& formulas) {
  const bool has_bits = std::ranges::any_of(ir::nodes_of(formulas), [](Expr node) {
    return node.op() >= ir::Op::BitAnd && node.op() <= ir::Op::FloatToInt;
  });
  SolverInUse& used = solvers_[has_bits ? 1 : 0];
  if (!used.solver || smt::query_count() - used.made_at_query > most_queries_for_solver) {
    used = {smt::make_alternating_solver(has_bits ? smt::Encoding::Sat : smt::Encoding::Integers),
            smt::query_count()};
    used.solver->set_time_limit(time_for_query);
  }
  return used.solver;
}

bool is_plain(Expr formula) {
  return std::ranges::none_of(ir::nodes_of(formula), [](Expr node) { return node.op() >= ir::Op::AnyCell; });
}

}  // namespace predicant::engines::slam::c2bp

// Solves formulas as circuits. Array reads start as free words. When a model gives one cell two values, the
// two reads are made to agree wherever their indices do, and the search goes on (lemmas on demand).
#include <map>

#include "ir/build.h"
#include "smt/backends.h"
#include "smt/sat/blaster.h"
#include "smt/sat/cnf.h"

namespace predicant::smt {
namespace {

using ir::Expr;

class SatSolver final : public Solver {
 public:
  void add(Expr formula) override { cnf_.require(blaster_.translate(formula)); }

  Answer check(std::span<const Expr> assumptions) override {
    Deadline deadline(time_limit_);
    assumptions_.assign(assumptions.begin(), assumptions.end());
    assumed_bits_.clear();
    for (const Expr assumption : assumptions) assumed_bits_.push_back(blaster_.translate(assumption));
    do {
      const Answer answer = cnf_.solve(assumed_bits_, deadline);
      if (answer != Answer::Sat) return answer;
      if (!blaster_.exact()) return Answer::Unknown;
      const std::vector<std::pair<Expr, Expr>> clashes = clashing_reads();
      if (clashes.empty()) return Answer::Sat;
      for (const auto& [read, other] : clashes) reconcile(read, other);
    } while (!deadline.passed());
    return Answer::Unknown;
  }

  std::vector<Expr> core() override {
    std::vector<Expr> needed;
    for (size_t i = 0; i < assumptions_.size(); ++i) {
      if (cnf_.failed(assumed_bits_[i])) needed.push_back(assumptions_[i]);
    }
    return needed;
  }

  ir::Valuation model() override {
    ir::Valuation valuation;
    for (const Expr variable : blaster_.variables()) valuation.set(variable, value(variable));
    for (const Expr read : blaster_.selects()) valuation.set_cell(read[0], value(read[1]), value(read));
    return valuation;
  }

  void observe(Expr formula) override { blaster_.translate(formula); }
  bool holds(Expr formula) override { return cnf_.value(blaster_.translate(formula)); }
  bool exact() const override { return blaster_.exact(); }
  void set_time_limit(std::chrono::milliseconds limit) override { time_limit_ = limit; }

 private:
  /// A read that clashes this often is tied to every other read of its array, to save further rounds.
  static constexpr unsigned patience = 4;

  ir::Integer value(Expr term) {
    return blaster_.word(term).value([&](Bit bit) { return cnf_.value(bit); });
  }

  /// Pairs of reads of one cell to which the model gives different values. The first has no constant index.
  std::vector<std::pair<Expr, Expr>> clashing_reads() {
    std::map<std::pair<Expr, ir::Integer>, Expr> first_reads;
    std::vector<std::pair<Expr, Expr>> clashes;
    for (const bool at_constant : {true, false}) {
      for (const Expr read : blaster_.selects()) {
        if (read[1].is_constant() != at_constant) continue;
        const Expr first = first_reads.try_emplace({read[0], value(read[1])}, read).first->second;
        if (first != read && value(first) != value(read)) clashes.emplace_back(read, first);
      }
    }
    return clashes;
  }

  void reconcile(Expr read, Expr other) {
    if (++clash_counts_[read] != patience) return tie(read, other);
    for (const Expr sibling : std::vector(blaster_.selects())) {
      if (sibling[0] == read[0]) tie(read, sibling);
    }
  }

  void tie(Expr a, Expr b) { add(ir::implies(ir::equal(a[1], b[1]), ir::equal(a, b))); }

  Circuit circuit_;
  Blaster blaster_{circuit_};
  Cnf cnf_{circuit_};
  std::vector<Expr> assumptions_;
  std::vector<Bit> assumed_bits_;
  std::unordered_map<Expr, unsigned> clash_counts_;
  std::chrono::milliseconds time_limit_{0};
};

}  // namespace

std::unique_ptr<Solver> make_circuit_solver() {
  return std::make_unique<SatSolver>();
}

}  // namespace predicant::smt

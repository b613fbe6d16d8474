#include "boolean/layout.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "boolean/footprint.h"

namespace predicant::boolean {

/// How much each pair of slots gains from being close: n equations between distant variables need 2^n nodes.
class Layout::Affinities {
 public:
  explicit Affinities(const Layout& layout) : layout_(layout) {}

  void add(const Procedure& procedure) {
    const auto add_part = [this](const Expr& part) { add_comparison(part); };
    for_each_part(procedure.enforce, add_part);
    for_each_statement(procedure.body, [&](const Statement& statement) {
      for_each_part(statement, add_part);
      add_flows(statement);
    });
  }

  /// Joins chains of slots end to end, for the strongest ties first, as Pettis and Hansen order procedures.
  std::vector<unsigned> order(unsigned slots) const {
    std::vector<std::pair<Pair, double>> ties(weights_.begin(), weights_.end());
    std::ranges::sort(ties, {}, [](const auto& tie) { return std::pair(-tie.second, tie.first); });
    std::vector<unsigned> chain_of(slots);
    std::iota(chain_of.begin(), chain_of.end(), 0);
    std::vector<std::vector<unsigned>> chains;
    chains.reserve(slots);
    for (const unsigned slot : chain_of) chains.push_back({slot});
    for (const auto& tie : ties) {
      auto [upper, lower] = tie.first;
      if (chain_of[upper] == chain_of[lower]) continue;
      if (chain_of[upper] > chain_of[lower]) std::swap(upper, lower);
      std::vector<unsigned>& kept = chains[chain_of[upper]];
      std::vector<unsigned> joined = std::exchange(chains[chain_of[lower]], {});
      if (is_in_first_half(kept, upper)) std::ranges::reverse(kept);
      if (!is_in_first_half(joined, lower)) std::ranges::reverse(joined);
      for (const unsigned slot : joined) chain_of[slot] = chain_of[upper];
      kept.insert(kept.end(), joined.begin(), joined.end());
    }
    std::vector<unsigned> result;
    for (const std::vector<unsigned>& chain : chains) result.insert(result.end(), chain.begin(), chain.end());
    return result;
  }

 private:
  using Pair = std::pair<unsigned, unsigned>;

  static bool is_in_first_half(const std::vector<unsigned>& chain, unsigned slot) {
    return std::ranges::find(chain, slot) - chain.begin() < std::ssize(chain) / 2;
  }

  static const Expr* variable_in_literal(const Expr& expr) {
    if (expr.op == Op::Not) return variable_in_literal(expr.operands.front());
    return expr.op == Op::Value || expr.op == Op::NewValue ? &expr : nullptr;
  }

  void tie(unsigned one, unsigned other, double weight) {
    if (one != other) weights_[std::minmax(one, other)] += weight;
  }

  void add_comparison(const Expr& expr) {
    if (expr.operands.size() != 2) return;
    const Expr* left = variable_in_literal(expr.operands[0]);
    const Expr* right = variable_in_literal(expr.operands[1]);
    const double weight = expr.op == Op::Equal || expr.op == Op::Xor ? 1 : 0.5;
    if (left != nullptr && right != nullptr)
      tie(layout_.slot(left->variable), layout_.slot(right->variable), weight);
  }

  void add_flow(const Expr& value, unsigned target) {
    std::set<unsigned> sources;
    for_each_part(value, [&](const Expr& part) {
      if (part.op == Op::Value) sources.insert(layout_.slot(part.variable));
    });
    for (const unsigned source : sources) tie(source, target, 1.0 / static_cast<double>(sources.size()));
  }

  void add_flows(const Statement& statement) {
    for (unsigned index = 0; index < statement.targets.size(); ++index) {
      const auto& target = statement.targets[index];
      if (target && statement.kind == Kind::Assign) add_flow(statement.values[index], layout_.slot(*target));
      if (target && statement.kind == Kind::Call) tie(layout_.result_slot(index), layout_.slot(*target), 1);
    }
    for (unsigned index = 0; index < statement.values.size(); ++index) {
      if (statement.kind == Kind::Call)
        add_flow(statement.values[index], layout_.slot(Variable::local(index)));
      if (statement.kind == Kind::Return) add_flow(statement.values[index], layout_.result_slot(index));
    }
  }

  const Layout& layout_;
  std::map<Pair, double> weights_;
};

Layout::Layout(const Program& program) {
  for (const Procedure& procedure : program.procedures) {
    locals_ = std::max(locals_, static_cast<unsigned>(procedure.locals.size()));
    results_ = std::max(results_, procedure.results);
  }
  Affinities affinities(*this);
  for (const Procedure& procedure : program.procedures) affinities.add(procedure);
  order_ = affinities.order(locals_ + results_ + static_cast<unsigned>(program.globals.size()));
  place_.resize(order_.size());
  for (unsigned place = 0; place < order_.size(); ++place) place_[order_[place]] = place;
}

Meaning Layout::meaning(unsigned bdd_variable) const {
  const unsigned slot = order_.at(bdd_variable / copies);
  const auto copy = bdd_variable % copies == 0 ? Meaning::Copy::Entry : Meaning::Copy::Current;
  if (slot < locals_) return {copy, Variable::local(slot)};
  if (slot < locals_ + results_) return {Meaning::Copy::Result, Variable::local(slot - locals_)};
  return {copy, Variable::global(slot - locals_ - results_)};
}

}  // namespace predicant::boolean

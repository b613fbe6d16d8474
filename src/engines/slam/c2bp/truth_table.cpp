#include "engines/slam/c2bp/truth_table.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "ir/evaluate.h"
#include "ir/walk.h"

namespace predicant::engines::slam::c2bp {
namespace {

using ir::Expr;
using ir::Op;
using Samples = std::map<Expr, std::set<ir::Integer>>;

constexpr size_t most_rows = 1024;

/// Whether it takes every value within its bounds. Were that wrong, there would only be rows to spare.
bool is_free(Expr term) {
  if (!term.is(Op::Sum)) return term.is(Op::Variable) || term.is(Op::Select);
  return std::ranges::all_of(term.operands(), [](Expr operand) { return operand.is(Op::Variable); });
}

/// For each compared term, a value from each interval on which all atoms are constant.
std::optional<Samples> samples_for(const std::vector<Expr>& formulas) {
  Samples samples;
  for (const Expr formula : formulas) {
    for (const Expr atom : ir::atoms_of(formula)) {
      if (atom.is(Op::Variable)) {
        samples[atom] = {0, 1};
        continue;
      }
      if (!ir::is_comparison(atom) || !is_free(atom[0]) || !atom[0].bounds().finite) return std::nullopt;
      const ir::Bounds& bounds = atom[0].bounds();
      std::set<ir::Integer>& values = samples[atom[0]];
      values.insert({bounds.low, atom.value()});
      if (atom.value() < bounds.high) values.insert(atom.value() + 1);
    }
  }
  std::set<Expr> used;
  size_t rows = 1;
  for (const auto& [term, values] : samples) {
    rows *= values.size();
    if (rows > most_rows) return std::nullopt;
    for (const Expr variable : ir::variables_of(term)) {
      if (!used.insert(variable).second) return std::nullopt;
    }
  }
  return samples;
}

}  // namespace

TruthTable::TruthTable(size_t candidates) : candidates_(candidates) {}

void TruthTable::add_row(uint64_t holding, bool goal_value) {
  std::vector<Block>& blocks = blocks_[goal_value ? 1 : 0];
  if (blocks.empty() || blocks.back().rows == UINT64_MAX)
    blocks.push_back({0, std::vector<uint64_t>(candidates_)});
  Block& block = blocks.back();
  const uint64_t row = block.rows + 1;
  block.rows |= row;
  for (; holding != 0; holding &= holding - 1) block.holding[std::countr_zero(holding)] |= row;
}

bool TruthTable::has_row(Cube cube, bool goal_value) const {
  return std::ranges::any_of(blocks_[goal_value ? 1 : 0], [&](const Block& block) {
    uint64_t rows = block.rows;
    for (uint64_t rest = cube.positive; rest != 0; rest &= rest - 1)
      rows &= block.holding[std::countr_zero(rest)];
    for (uint64_t rest = cube.negative; rest != 0; rest &= rest - 1)
      rows &= ~block.holding[std::countr_zero(rest)];
    return rows != 0;
  });
}

bool TruthTable::fill_completely(const std::vector<Expr>& candidates, Expr goal) {
  std::vector<Expr> formulas = candidates;
  formulas.push_back(goal);
  const std::optional<Samples> samples = samples_for(formulas);
  if (!samples) return false;

  std::vector<ir::Valuation> states(1);
  for (const auto& [term, values] : *samples) {
    for (const ir::Valuation& partial : std::exchange(states, {})) {
      for (const ir::Integer& value : values) states.emplace_back(partial).set(term, value);
    }
  }
  std::set<std::pair<uint64_t, bool>> rows;
  for (ir::Valuation& state : states) {
    uint64_t holding = 0;
    for (size_t i = 0; i < candidates.size(); ++i)
      holding |= state.holds(candidates[i]) ? uint64_t{1} << i : 0;
    rows.emplace(holding, state.holds(goal));
  }
  for (const auto& [holding, goal_value] : rows) add_row(holding, goal_value);
  return true;
}

}  // namespace predicant::engines::slam::c2bp

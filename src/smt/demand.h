// How many bits of each term a bit-level encoding must build. A term needs no more than its bounds allow, and
// the low bits of a sum or product depend only on the low bits of its operands, so below a Wrap or a mask the
// high bits are never built.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "ir/expr.h"

namespace predicant::smt {

constexpr unsigned unbounded_width = UINT_MAX;

/// The bits that hold every value of a term: as an unsigned number if it is never negative, else as a signed.
unsigned width_of(ir::Expr term);

/// The low `bits` bits of a term.
struct Demand {
  ir::Expr term;
  unsigned bits;

  /// May round `bits` up, so that few different demands are made of one term.
  static Demand low_bits(ir::Expr term, unsigned bits);
  static Demand whole(ir::Expr term) { return {term, width_of(term)}; }
  bool is_whole() const { return bits == width_of(term); }
};

/// An Equal or LessEqual node with terms on both sides where that saves a subtraction.
struct Comparison {
  ir::Expr left, right;
  bool is_strict = false;

  static Comparison of(ir::Expr node);
};

/// The counts that a shift by `count` can have once they are clamped.
std::pair<unsigned, unsigned> shift_range(ir::Expr count);

/// Appends what must be built before `demand`.
void append_inputs(const Demand& demand, std::vector<Demand>& inputs);

/// Meets a demand, inputs first and without recursion. `builder.has(demand)` must hold after
/// `builder.build(demand)`, or after `builder.guess(demand)`, which is called instead for a term that would
/// need every bit of an unbounded input.
template <typename Builder>
void meet_demand(const Demand& root, Builder& builder) {
  if (builder.has(root)) return;
  std::vector<std::pair<Demand, bool>> stack{{root, false}};
  std::vector<Demand> inputs;
  while (!stack.empty()) {
    const auto [demand, inputs_built] = stack.back();
    stack.pop_back();
    if (builder.has(demand)) continue;
    if (inputs_built) {
      builder.build(demand);
      continue;
    }
    inputs.clear();
    append_inputs(demand, inputs);
    if (std::ranges::find(inputs, unbounded_width, &Demand::bits) != inputs.end()) {
      builder.guess(demand);
      continue;
    }
    stack.emplace_back(demand, true);
    for (auto input = inputs.rbegin(); input != inputs.rend(); ++input) stack.emplace_back(*input, false);
  }
}

}  // namespace predicant::smt

// Simulates circuits, which checks far more inputs than solving could.
#include <gtest/gtest.h>

#include "smt/sat/blaster.h"
#include "support/float_operations.h"
#include "support/random_expressions.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Type;

/// One circuit, run on 64 states at once.
class Simulation {
 public:
  const Word& build(Expr term) {
    meet_demand(Demand::whole(term), blaster_);
    return blaster_.word(term);
  }

  void run(std::span<ir::Valuation> states) {
    lanes_.assign(circuit_.size(), 0);
    for (const std::vector<Expr>* leaves : {&blaster_.variables(), &blaster_.selects()}) {
      for (const Expr leaf : *leaves) {
        for (size_t lane = 0; lane < states.size(); ++lane)
          set(blaster_.word(leaf), lane, states[lane](leaf));
      }
    }
    for (uint32_t index = 1; index < circuit_.size(); ++index) {
      const Gate& gate = circuit_.gate_of(Bit(index, false));
      const uint64_t a = lanes(gate.inputs[0]), b = lanes(gate.inputs[1]), c = lanes(gate.inputs[2]);
      switch (gate.kind) {
        case Gate::Kind::Input: break;
        case Gate::Kind::And: lanes_[index] = a & b; break;
        case Gate::Kind::Xor: lanes_[index] = a ^ b ^ c; break;
        case Gate::Kind::Ite: lanes_[index] = (a & b) | (~a & c); break;
        case Gate::Kind::Majority: lanes_[index] = (a & b) | (a & c) | (b & c); break;
      }
    }
  }

  std::string value(Expr term, size_t lane) const {
    return blaster_.word(term).value([&](Bit bit) { return (lanes(bit) >> lane) % 2 == 1; }).to_string(16);
  }
  size_t gate_count() const { return circuit_.size(); }

 private:
  uint64_t lanes(Bit bit) const { return bit.is_negated() ? ~lanes_[bit.gate()] : lanes_[bit.gate()]; }
  void set(const Word& word, size_t lane, const ir::Integer& value) {
    for (unsigned i = 0; i < word.size(); ++i) {
      if (value.bit(i)) lanes_[word[i].gate()] |= uint64_t{1} << lane;
    }
  }

  Circuit circuit_;
  Blaster blaster_{circuit_};
  std::vector<uint64_t> lanes_;
};

TEST(Circuits, AgreeWithRandomTerms) {
  for (unsigned seed = 0; seed < testing::scaled(200); ++seed) {
    testing::RandomExpressions generator(seed, seed % 5 == 0);
    std::vector<testing::Sample> samples;
    for (int i = 0; i < 40; ++i) samples.push_back(generator.next());
    std::erase_if(samples, [](const testing::Sample& sample) { return !sample.expr.bounds().finite; });
    // Last first, so that a term is often built in part before it is built whole.
    Simulation simulation;
    for (auto sample = samples.rbegin(); sample != samples.rend(); ++sample) simulation.build(sample->expr);
    std::vector<ir::Valuation> states;
    for (size_t i = 0; i < testing::state_count; ++i) states.push_back(generator.state(i));
    simulation.run(states);
    for (const testing::Sample& sample : samples) {
      for (size_t i = 0; i < states.size(); ++i) {
        ASSERT_EQ(simulation.value(sample.expr, i), sample.values[i].to_string(16))
            << "seed " << seed << ": " << sample.text;
      }
    }
  }
}

TEST(Circuits, AgreeWithExactFloats) {
  testing::RandomValues random(1);
  for (const unsigned bits : {32, 64, 79}) {
    const Expr x = ir::make_symbol("x", Type::floating(bits)), y = ir::make_symbol_like(x);
    const Expr whole = ir::make_symbol("n", Type::integer(130, true));
    const std::vector<Expr> terms = testing::float_operations(x, y, whole);
    Simulation simulation;
    for (const Expr term : terms) simulation.build(term);
    for (unsigned round = 0; round < testing::scaled(40); ++round) {
      std::vector<ir::Valuation> states(64);
      for (ir::Valuation& state : states) {
        for (const Expr variable : {x, y, whole}) state.set(variable, random.of(variable.type()));
        if (random.one_in(8))
          state.set(y, state(x) ^ random.below(4) ^ (ir::Integer(random.below(2)) << (bits - 1)));
      }
      simulation.run(states);
      for (size_t lane = 0; lane < states.size(); ++lane) {
        for (const Expr term : terms) {
          ASSERT_EQ(simulation.value(term, lane), states[lane](term).to_string(16))
              << "operator " << static_cast<int>(term.op()) << " on " << simulation.value(x, lane) << ", "
              << simulation.value(y, lane);
        }
      }
    }
  }
}

TEST(Circuits, AnExactProductSharesTheGatesOfTheWrappedOne) {
  const Type type = Type::integer(32, true);
  const Expr product = ir::make_symbol("a", type) * ir::make_symbol("b", type);
  Simulation simulation;
  const Word wrapped = simulation.build(ir::wrap(product, type));
  const size_t wrapped_gates = simulation.gate_count();
  EXPECT_EQ(simulation.build(product).bits(0, 32), wrapped.bits(0, 32));
  EXPECT_LT(wrapped_gates, simulation.gate_count() * 2 / 3);
}

TEST(Circuits, PointerArithmeticCostsOnlyItsOffsets) {
  const Type type = Type::integer(8, true);
  const Expr base = ir::pointer_to(ir::number(5)) + ir::make_symbol("i", type);
  Simulation simulation;
  simulation.build(ir::ite(ir::make_symbol("c", Type::boolean()), base, ir::number(0)) +
                   ir::make_symbol("j", type));
  EXPECT_LT(simulation.gate_count(), 100U);
}

}  // namespace
}  // namespace predicant::smt

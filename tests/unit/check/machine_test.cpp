// The machine has its own fast arithmetic and its own arrays, so both are compared with plain definitions.
#include "check/machine/machine.h"

#include <gtest/gtest.h>

#include <array>

#include "support/program_writer.h"
#include "support/random_expressions.h"

namespace predicant::check {
namespace {

using ir::Integer;
using ir::number;

/// Every variable holds what it does in the state.
class ChoicesOfState final : public Choices {
 public:
  explicit ChoicesOfState(ir::Valuation state) : state_(std::move(state)) {}

  Integer scalar(const Request& request) override { return state_(request.target); }
  Cells cells(const Request& request) override {
    return [cells = state_.cells(request.target)](const Integer& index) {
      return cells.contains(index) ? cells.at(index) : 0;
    };
  }

 private:
  ir::Valuation state_;
};

TEST(Machine, GivesEachExpressionTheValueOfItsDefinition) {
  const ir::Program program = testing::ProgramWriter().program;
  for (unsigned seed = 0; seed < testing::scaled(150); ++seed) {
    testing::RandomExpressions expressions(seed, seed % 3 == 0);
    const size_t state = seed % testing::state_count;
    ChoicesOfState choices(expressions.state(state));
    Machine machine(program, choices);
    for (int count = 0; count < 60; ++count) {
      const testing::Sample sample = expressions.next();
      ASSERT_EQ(machine.value(sample.expr).to_string(), sample.values[state].to_string())
          << "seed " << seed << ": " << sample.text;
    }
  }
}

TEST(Machine, WritesArraysAsPlainOnesAreWritten) {
  constexpr int size = 24;
  constexpr ir::Type type = ir::Type::integer(16, false);
  for (unsigned seed = 0; seed < testing::scaled(200); ++seed) {
    testing::RandomValues random(seed);
    testing::ProgramWriter writer;
    const std::array arrays{writer.array("a", type), writer.array("b", type)};
    std::array<std::array<unsigned, size>, 2> plain{};
    ir::Valuation state;
    for (int cell = 0; cell < 2 * size; ++cell) {
      state.set_cell(arrays[cell / size], cell % size, plain[cell / size][cell % size] = 1000 + cell);
    }

    for (int round = 0; round < 12; ++round) {
      const auto before = plain;
      const unsigned target = random.below(2);
      const unsigned base = random.one_in(5) ? 1 - target : target;
      ir::Expr value = arrays[base];
      plain[target] = before[base];
      for (unsigned writes = 1 + random.below(2); writes > 0; --writes) {
        const unsigned at = random.below(size / 2), from = random.below(size / 2), source = random.below(2);
        const unsigned length = random.below(size / 2), filler = random.below(1000), kind = random.below(3);
        if (kind == 0) value = store(value, number(at), number(plain[target][at] = filler));
        if (kind == 1) value = fill(value, number(at), number(length), number(filler));
        if (kind == 2) value = copy(value, number(at), number(length), arrays[source], number(from));
        for (unsigned i = 0; kind != 0 && i < length; ++i) {
          plain[target][at + i] = kind == 1 ? filler : before[source][from + i];
        }
      }
      writer.add(ir::Assign{arrays[target], value});
    }

    ChoicesOfState choices(state);
    Machine machine(writer.program, choices);
    ASSERT_EQ(machine.run(), Machine::Status::Ended) << machine.reason();
    for (int cell = 0; cell < 2 * size; ++cell) {
      ASSERT_EQ(machine.value(select(arrays[cell / size], number(cell % size))).to_int64(),
                plain[cell / size][cell % size])
          << "seed " << seed << ", cell " << cell;
    }
  }
}

}  // namespace
}  // namespace predicant::check

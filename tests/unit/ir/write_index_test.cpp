#include <gtest/gtest.h>

#include <array>
#include <random>

#include "ir/build.h"

namespace predicant::ir {
namespace {

constexpr int objects = 60;
constexpr int object_size = 10;

struct Version {
  Expr array;
  std::array<int, objects * object_size> cells{};
};

Expr address_of(int cell) {
  return pointer_to(number(cell / object_size)) + number(cell % object_size);
}

// Histories fork, so that the latest write to an address is often one that a version does not have.
TEST(WriteIndex, ReadsAgreeWithPlainArraysOverForkingHistories) {
  std::mt19937 random(1);
  const auto below = [&](size_t limit) { return static_cast<int>(random() % limit); };
  std::vector<Version> versions{{uniform(number(0), Type::integer(32, true))}};
  for (int value = 1; value < 4000; ++value) {
    Version next = below(100) == 0 ? versions[below(versions.size())] : versions.back();
    const int first = below(next.cells.size());
    const int length = below(8) == 0 ? 1 + below(object_size - first % object_size) : 1;
    next.array = length == 1 ? store(next.array, address_of(first), number(value))
                             : fill(next.array, address_of(first), number(length), number(value));
    std::fill_n(next.cells.begin() + first, length, value);
    versions.push_back(next);

    for (const Version& version : {next, versions[below(versions.size())]}) {
      const int cell = below(version.cells.size());
      ASSERT_TRUE(select(version.array, address_of(cell)) == number(version.cells.at(cell))) << value;
    }
  }
}

TEST(WriteIndex, AWriteThatMayGoAnywhereIsNotPassed) {
  const Expr anywhere = make_symbol("p", Type::pointer());
  Expr array = store(uniform(number(0), Type::integer(8, false)), anywhere, number(1));
  for (int cell = 1; cell < 100; ++cell) array = store(array, address_of(cell), number(2));
  EXPECT_TRUE(select(array, address_of(0)) == zero_or_one(equal(anywhere, address_of(0))));
}

}  // namespace
}  // namespace predicant::ir

#include "analysis/points_to.h"

#include <gtest/gtest.h>

#include "support/program_writer.h"

namespace predicant::analysis {
namespace {

using namespace ir;

constexpr Type byte = Type::integer(8, false);
constexpr Type int32 = Type::integer(32, true);
constexpr Type word = Type::integer(64, false);

class PointsToTest : public ::testing::Test, public testing::ProgramWriter {
 protected:
  Expr object(uint64_t size) {
    program.objects.push_back({.name = "object", .size = size});
    return address(program.objects.size() - 1);
  }

  Expr variable(Expr value, Type type = Type::pointer()) {
    const Expr target = local("variable", type);
    add(Assign{target, value});
    return target;
  }

  Expr input(Type type = int32) {
    const Expr target = local("input", type);
    add(Havoc{target});
    return target;
  }

  Expr read(Expr at, Type type) { return variable(load(at, type), type); }

  /// Call it once the program is complete.
  const PointsTo& solved() { return solved_ ? *solved_ : solved_.emplace(program); }
  NodeId node(Expr pointer) { return solved().cell_of(pointer).value().node; }
  SlotId field(Expr at, int64_t size) { return solved().field_of(at, size).value(); }
  Type type_at(Expr at, int64_t size) { return solved().graph().granule_type(field(at, size)); }

 private:
  std::optional<PointsTo> solved_;
};

TEST_F(PointsToTest, MergesOnlyWhatOnePointerMayPointTo) {
  const Expr a = object(4), b = object(4), c = object(4);
  const Expr p = variable(a), q = variable(c);
  add(Assign{p, b});
  EXPECT_EQ(node(a), node(b));
  EXPECT_EQ(node(q), node(c));
  EXPECT_NE(node(p), node(q));
}

TEST_F(PointsToTest, FollowsPointersThroughTheFieldsOfAStruct) {
  const Expr pair = object(16), a = object(4), b = object(4);
  add(Write{pair, a, Type::pointer()});
  add(Write{pair + number(8), b, Type::pointer()});
  const Expr second = read(variable(pair + number(8)), Type::pointer());
  EXPECT_EQ(node(second), node(b));
  EXPECT_NE(node(second), node(a));
}

TEST_F(PointsToTest, KeepsTheFieldsOfAnArrayOfStructsApart) {
  const Expr array = object(800), element = array + input() * number(8);
  read(element, int32);
  read(element + number(4), int32);
  EXPECT_EQ(field(array + number(16), 4), field(element, 4));
  EXPECT_NE(field(array + number(20), 4), field(element, 4));
}

TEST_F(PointsToTest, FoldsAnObjectThatAPointerStepsThrough) {
  const Expr p = variable(object(120));
  add(Assign{p, p + number(12)});
  EXPECT_EQ(solved().graph().node(*solved().cell_of(p)).stride, 12);
}

TEST_F(PointsToTest, CutsIntoBytesOnlyTheFieldThatIsUsedAtSeveralSizes) {
  const Expr pair = object(8);
  read(pair, int32);
  read(pair + number(1), byte);
  read(pair + number(4), int32);
  EXPECT_EQ(type_at(pair, 4), byte);
  EXPECT_EQ(type_at(pair + number(4), 4), int32);
}

TEST_F(PointsToTest, FollowsAnAddressThroughAnInteger) {
  const Expr pair = object(8);
  const Expr p = variable(int_to_pointer(variable(wrap(pointer_to_int(pair, word) + number(4), word), word)));
  EXPECT_EQ(node(p), node(pair));
  EXPECT_EQ(solved().cell_of(p)->offset - solved().cell_of(pair)->offset, 4);
}

TEST_F(PointsToTest, DoesNotMergeObjectsThatShareAnIndex) {
  const Expr a = object(40), b = object(40), index = input();
  add(Write{a + index * number(4), read(b + index * number(4), int32), int32});
  EXPECT_NE(node(a), node(b));
}

TEST_F(PointsToTest, CopiesAStructFieldByField) {
  const Expr from = object(16), to = object(16), target = object(4);
  add(Write{from + number(8), target, Type::pointer()});
  const Site copy = add(CopyBytes{to, from, number(16)});
  read(to, int32);
  EXPECT_EQ(solved().pieces(copy), (std::vector<Piece>{{0, 4, int32}, {8, 8, Type::pointer()}}));
  EXPECT_EQ(node(load(to + number(8), Type::pointer())), node(target));
  EXPECT_NE(node(from), node(to));
}

TEST_F(PointsToTest, MergesTheSidesOfACopyOfUnknownLength) {
  const Expr from = object(16), to = object(16);
  const Site copy = add(CopyBytes{to, from, input(word)});
  EXPECT_FALSE(solved().pieces(copy));
  EXPECT_EQ(node(from), node(to));
}

TEST_F(PointsToTest, BindsAnIndirectCallToTheFunctionsThatReachIt) {
  const auto identity = [&](FunctionId) {
    add(Assign{result(Type::pointer()), parameter("p", Type::pointer())});
  };
  const FunctionId called = function("called", identity), other = function("other", identity);
  const Expr pointer = variable(object(0));
  program.functions[called].object = 1;
  variable(object(0));
  program.functions[other].object = 2;
  const Expr argument = object(4), returned = local("returned", Type::pointer());
  const Site call = add(IndirectCall{pointer, {argument}, {Type::pointer()}, returned});
  EXPECT_EQ(solved().callees(call), std::vector{called});
  EXPECT_FALSE(solved().is_reachable(other));
  EXPECT_EQ(node(returned), node(argument));
}

TEST_F(PointsToTest, KnowsWhichPointersMayBeNullOrComeFromOutside) {
  const Expr certain = variable(object(4)), nullable = variable(object(4)), foreign = input(Type::pointer());
  add(Assign{nullable, number(0)});
  const Expr behind = read(foreign, Type::pointer());
  const auto facts = [&](Expr pointer) { return solved().graph().nodes()[node(pointer)]; };
  EXPECT_TRUE(facts(certain).is_certain());
  EXPECT_TRUE(facts(nullable).has(MemoryNode::Nullable));
  EXPECT_TRUE(facts(behind).has(MemoryNode::Foreign));
}

TEST_F(PointsToTest, FindsWhatDividesASize) {
  const Expr size = variable(wrap(input(word) * number(24) + number(4), word), word);
  const Congruence found = solved().congruences().of(size);
  EXPECT_EQ(found.modulus, 8);
  EXPECT_EQ(found.remainder, 4);
}

}  // namespace
}  // namespace predicant::analysis

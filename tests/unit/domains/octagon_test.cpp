#include "domains/numeric/octagon.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace predicant::domains {
namespace {

using Point = std::array<int, 3>;

int value(const Point& point, Octagon::Side side) {
  return side % 2 == 0 ? point[side / 2] : -point[side / 2];
}

TEST(Octagon, ClosureGivesTheLimitsOfTheIntegerPoints) {
  std::mt19937 random(1);
  unsigned empty = 0;
  for (int round = 0; round < 500; ++round) {
    std::vector<Point> points;
    for (int i = 0; i < 9 * 9 * 9; ++i) points.push_back({i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4});
    Octagon octagon(std::vector<ir::Bounds>(3, {-4, 4}));
    for (int i = 0; i < 6; ++i) {
      const Octagon::Side a = random() % 6;
      const Octagon::Side b = random() % 6;
      const int limit = static_cast<int>(random() % 8) - 2;
      octagon.constrain(a, b, limit);
      std::erase_if(points, [&](const Point& point) { return value(point, a) + value(point, b) > limit; });
    }
    ASSERT_EQ(octagon.close(), !points.empty()) << round;
    empty += points.empty() ? 1 : 0;
    for (size_t pair = 0; pair < 36 && !points.empty(); ++pair) {
      int greatest = -8;
      for (const Point& point : points)
        greatest = std::max(greatest, value(point, pair / 6) + value(point, pair % 6));
      ASSERT_EQ(octagon.limit(pair / 6, pair % 6).to_int64(), greatest) << round;
    }
  }
  EXPECT_GT(empty, 50U);
  EXPECT_LT(empty, 450U);
}

}  // namespace
}  // namespace predicant::domains

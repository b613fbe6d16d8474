#pragma once

#include <map>
#include <random>
#include <vector>

#include "ir/program.h"

namespace predicant::engines {

/// Values for the choices of test runs. Each run draws them in a few styles only, and keeps one style for
/// each origin (swarm testing: Groce et al., 2012): a mixture of everything would rarely pass ten guards in a
/// row.
class RandomValues {
 public:
  explicit RandomValues(const ir::Program& program);

  /// With `small`, all values of the run are near zero, so that arithmetic on them does not wrap.
  void begin_run(bool small);
  /// Its values are those that were rewarded.
  void begin_rewarded_run() { styles_ = {Style::Rewarded}; }
  /// `origin` tells the places that choose apart.
  ir::Integer draw(uint64_t origin, ir::Type type);
  /// Makes a value that led somewhere new more likely from now on.
  void reward(uint64_t origin, const ir::Integer& value);
  uint64_t below(uint64_t limit) { return random_() % limit; }

 private:
  enum class Style : uint8_t {
    Bit,
    Digit,
    Positive,
    Signed,
    Medium,
    Rewarded,
    Fixed,
    Constant,
    Extreme,
    Any
  };

  ir::Integer draw_integer(Style style, uint64_t origin, ir::Type type);
  ir::Integer draw_float(Style style, uint64_t origin, ir::Type type);
  /// The same for one origin throughout a run.
  uint64_t habit(uint64_t origin) const;

  std::mt19937_64 random_;
  std::vector<ir::Integer> constants_;
  std::map<unsigned, std::vector<ir::Integer>> float_constants_;  ///< By width.
  std::map<uint64_t, std::vector<ir::Integer>> rewarded_;
  std::vector<Style> styles_;
  uint64_t salt_ = 0;
  bool mixes_ = false;
};

}  // namespace predicant::engines

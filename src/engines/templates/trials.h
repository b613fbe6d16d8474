#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/machine/machine.h"

namespace predicant::engines::templates {

/// A run on small inputs, which its seed determines.
struct Trial {
  uint64_t seed = 0;
  uint64_t steps = 0;
  std::map<ir::Site, uint64_t> visits;     ///< Of the watched sites.
  std::optional<ir::Violation> violation;  ///< If it fails a check.
  bool is_complete = false;                ///< Whether it reaches the end of the program.

  uint64_t all_visits() const;
};

/// Runs a program without quantifiers on short arrays. Many of them are ordered or have few different values,
/// since a `requires` may let no others through.
class Trials : private check::Choices {
 public:
  Trials(const ir::Program& program, const std::vector<ir::Site>& watched);

  /// The runs that reach a watched site, but few of those that take the same path. `effort` is in steps.
  std::vector<Trial> explore(uint64_t effort, uint64_t first_seed = 0);
  /// Repeats the run. `observe` sees the first and the last visits of each site, and a few between.
  void repeat(const Trial& trial, const std::function<void(ir::Site, check::Machine&)>& observe);

 private:
  ir::Integer scalar(const Request& request) override;
  Cells cells(const Request& request) override;
  void begin(uint64_t seed);
  bool is_watched(ir::Site site) const { return watched_[site.function][site.location]; }

  check::Machine machine_;
  std::vector<std::vector<bool>> watched_;
  std::vector<ir::Integer> constants_;
  std::vector<ir::Integer> cell_constants_;  ///< Those of them that small cells would never reach.
  uint64_t seed_ = 0, draws_ = 0;
  std::set<std::pair<uint64_t, ir::Integer>> read_;  ///< The arbitrary cells that the run reads.
  bool is_repeating_ = false;
};

}  // namespace predicant::engines::templates

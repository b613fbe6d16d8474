#pragma once

#include <cstddef>
#include <cstdint>

namespace predicant::check {

/// Where the interpreter cuts a run.
struct MachineLimits {
  uint64_t steps = 1'000'000'000;
  size_t bytes = size_t{1} << 30;
};

}  // namespace predicant::check

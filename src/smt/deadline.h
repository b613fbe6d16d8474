#pragma once

#include <time.h>

#include <chrono>

namespace predicant::smt {

/// Of this process. It does not advance while the process is stopped.
inline std::chrono::nanoseconds cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

inline std::chrono::milliseconds cpu_time_since(std::chrono::nanoseconds start) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(cpu_time() - start);
}

/// A limit on cpu_time().
class Deadline {
 public:
  /// Never passes.
  Deadline() = default;
  /// Zero means never.
  explicit Deadline(std::chrono::milliseconds limit) {
    if (limit.count() == 0) return;
    end_ = cpu_time() + limit;
    earliest_ = Clock::now() + limit;
  }

  /// Cheap enough to poll: the CPU clock, which takes a system call, cannot outrun the wall clock.
  bool passed() {
    const Clock::time_point now = Clock::now();
    if (now < earliest_) return false;
    earliest_ = now + (end_ - cpu_time());
    return earliest_ <= now;
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::nanoseconds end_{};
  Clock::time_point earliest_ = Clock::time_point::max();
};

}  // namespace predicant::smt

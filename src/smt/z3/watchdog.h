#pragma once

#include <functional>

#include "smt/deadline.h"

namespace predicant::smt {

/// While it lives, another thread calls `interrupt` again and again once the deadline has passed. Z3's own
/// timeout counts wall time, which would charge a worker for the time that it is stopped. One at a time.
class Watch {
 public:
  Watch(Deadline deadline, std::function<void()> interrupt);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();
};

}  // namespace predicant::smt

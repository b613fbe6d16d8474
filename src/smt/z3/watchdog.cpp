#include "smt/z3/watchdog.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include <mutex>
#include <system_error>
#include <thread>

namespace predicant::smt {
namespace {

/// Polls, so that starting and ending a watch costs a query no system call.
class Watchdog {
 public:
  /// A thread does not survive a fork, so each process starts its own. It runs until the process ends.
  static Watchdog& of_this_process() {
    static Watchdog* watchdog = nullptr;
    if (watchdog == nullptr || watchdog->process_ != getpid()) watchdog = new Watchdog;
    return *watchdog;
  }

  void set(Deadline deadline, std::function<void()> interrupt) {
    const std::lock_guard lock(mutex_);
    deadline_ = deadline;
    interrupt_ = std::move(interrupt);
  }

 private:
  Watchdog() {
    // The default stack is as large as the main thread's, and would count against the memory limit.
    constexpr size_t stack_bytes = 256 << 10;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, run, this);
    pthread_attr_destroy(&attributes);
    if (error != 0)
      throw std::system_error(error, std::generic_category(), "cannot start the solver's timer");
  }

  static void* run(void* self) {
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    for (auto& watchdog = *static_cast<Watchdog*>(self);;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      const std::lock_guard lock(watchdog.mutex_);
      if (watchdog.deadline_.passed()) watchdog.interrupt_();
    }
  }

  const pid_t process_ = getpid();
  std::mutex mutex_;
  Deadline deadline_;
  std::function<void()> interrupt_;
};

}  // namespace

Watch::Watch(Deadline deadline, std::function<void()> interrupt) {
  Watchdog::of_this_process().set(deadline, std::move(interrupt));
}

Watch::~Watch() {
  Watchdog::of_this_process().set({}, {});
}

}  // namespace predicant::smt

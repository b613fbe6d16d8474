#include "cli/run.h"

#include "cli/large_stack.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/verify.h"
#include "ir/position.h"

namespace predicant::cli {
namespace {

void exit_on_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const ir::InputError& error) {
    tell(error.what());
    exit_with(ExitStatus::BadInput);
  } catch (const std::exception& error) {
    tell(std::string("internal error: ") + error.what());
    exit_with(ExitStatus::InternalError);
  }
}

}  // namespace

void run(const std::vector<std::string>& arguments) {
  const Clock::time_point start = Clock::now();
  exit_on_error([&] {
    const Options options = parse_options(arguments);
    const Limits limits = Limits::from(start, options.timeout_seconds, options.memory_mb, options.jobs);
    // With a stack larger than the memory limit, endless recursion ends at that limit and not in a crash.
    run_on_large_stack(2 * limits.memory_bytes, [&] { exit_on_error([&] { verify(options, limits); }); });
  });
  exit_with(ExitStatus::InternalError);
}

}  // namespace predicant::cli

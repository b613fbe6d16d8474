#include <pthread.h>

#include <future>

#include "frontend/ast/program_builder.h"
#include "frontend/input_limits.h"

namespace predicant::frontend {

/// Clang's parser and the translation both recurse over the syntax tree, so they get a large stack.
ir::Program translate(const Options& options) {
  using Task = std::packaged_task<ir::Program()>;
  Task task([&] { return ProgramBuilder(options).build(); });
  std::future<ir::Program> result = task.get_future();
  const auto run = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, limits::stack_bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  // Under a tight limit on address space, the caller's own stack has to do.
  error == 0 ? void(pthread_join(thread, nullptr)) : task();
  return result.get();
}

}  // namespace predicant::frontend

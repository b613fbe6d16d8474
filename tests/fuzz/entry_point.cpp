#include <cstddef>

#include "fuzz/fuzz_target.h"
#include "ir/position.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    predicant::fuzz::parse({data, size});
  } catch (const predicant::ir::InputError&) {
    return 0;
  }
  return 0;
}

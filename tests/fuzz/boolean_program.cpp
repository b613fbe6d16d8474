#include "boolean/parse.h"
#include "boolean/print.h"
#include "fuzz/fuzz_target.h"

namespace predicant::fuzz {

void parse(std::string_view text) {
  boolean::print(boolean::parse(text, "input"));
}

}  // namespace predicant::fuzz

#include "fuzz/fuzz_target.h"
#include "spec/rules/parser.h"

namespace predicant::fuzz {

void parse(std::string_view text) {
  spec::parse_rule(text, "input");
}

}  // namespace predicant::fuzz

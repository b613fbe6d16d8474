#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/position.h"

namespace predicant::spec {

/// As much of a C token as finding a rule's own constructs needs.
struct RuleToken {
  enum class Kind : uint8_t { Word, Number, String, Other, End };
  Kind kind = Kind::End;
  std::string_view text;
  size_t offset = 0;
  ir::Position position;
};

/// The last token is End. Blanks out the comments of `text`, which the tokens point into.
/// Throws ir::InputError.
std::vector<RuleToken> split_rule(std::string& text, std::string_view file);

}  // namespace predicant::spec

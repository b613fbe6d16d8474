#pragma once

#include <string_view>

namespace predicant::ir {

/// The label at the head of each loop that stands for a quantifier. No C label is spelled so.
constexpr std::string_view quantifier_label = "\\forall";

}  // namespace predicant::ir

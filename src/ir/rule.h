// API usage rules are compiled into the program. Their code and their state are known by their positions.
#pragma once

#include "ir/statement.h"

namespace predicant::ir {

constexpr std::string_view rule_extension = ".slic";

/// The origins of the Ghost choices: `*` as a condition, and as the start of a state variable.
constexpr std::string_view rule_choice = "a rule's choice";
constexpr std::string_view rule_guess = "a rule's guess";
/// A variable that each handler sets to its pointers in turn, if its rule guesses one. From a trace, a
/// harness learns which of them the guess was.
constexpr std::string_view shown_pointer = "$shown";

inline bool is_in_rule(const Position& position) {
  return position.file.ends_with(rule_extension);
}

/// Rule state, a handler's variable, or an argument that is kept for an exit handler.
inline bool is_of_rule(Expr variable) {
  return is_in_rule(variable.variable().declared);
}

}  // namespace predicant::ir

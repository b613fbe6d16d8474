// An ACSL predicate as an expression of GNU C. It works on the words of the clause, so the compiler knows the
// types and expands the macros. Arithmetic is done in `harness_integer`, and a quantifier becomes a loop
// between the bounds that its premise gives.
#pragma once

#include <string>
#include <vector>

#include "report/source/lexer.h"

namespace predicant::report {

struct RunTimeCheck {
  std::string condition;
  /// The expressions under `\old`, to be evaluated at the function's entry. The condition asks for them with
  /// `HARNESS_OLD(expression, number, arguments...)`, and they find the arguments in `harness_question`.
  std::vector<std::string> old_values;
  bool tests_validity = false;
};

/// Throws Refusal.
RunTimeCheck run_time_check(Lexemes predicate);

}  // namespace predicant::report

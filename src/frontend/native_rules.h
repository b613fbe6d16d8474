// The rules as run-time checks, for a harness.
#pragma once

#include <string>
#include <vector>

#include "frontend/frontend.h"

namespace predicant::frontend {

/// GNU C for one translation unit: `declarations`, `source`, and later `checks`. Whoever puts them together
/// has to define
///   _Bool harness_choose(void)                the next `*`
///   void harness_show(const volatile void *)  gets each value of ir::shown_pointer
///   HARNESS_GUESS_n(variable)                 sets the nth state variable that starts as `*`, once it can
///   harness_halt(), harness_break_rule(message)
///   harness_target_f                          for each wrapper: the function that it stands before
struct NativeRules {
  /// `harness_wrapper_f` in `checks` fires the handlers of a function f that the program does not define.
  struct Wrapper {
    std::string function, link_name;
  };

  std::string obstacle;  ///< Why the rules cannot be checked at run time. All else is then empty.
  std::string file;      ///< The input that `source` stands in for.
  std::string source;    ///< A copy of it, whose functions fire their own handlers.
  std::string declarations, checks;
  std::vector<Wrapper> wrappers;
};

/// Reads the files again.
NativeRules native_rules(const Options& options);

}  // namespace predicant::frontend

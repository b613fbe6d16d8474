#pragma once

#include <optional>
#include <string>

#include "check/verdict.h"

namespace predicant::report {

/// What the origin of an input says about the write of a function without a body. The front end names the
/// place if it is one whole number: `fill: argument 2` or `fill: variable g`. `fill: call` begins each call.
struct ExternalWrite {
  std::string function;
  unsigned argument = 0;  ///< Counted from 1, if the write goes through one.
  std::string variable;

  bool begins_call() const { return argument == 0 && variable.empty(); }

  static std::optional<ExternalWrite> of(const check::Trace::Input& input);
};

}  // namespace predicant::report

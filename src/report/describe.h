#pragma once

#include "check/verdict.h"
#include "report/result.h"

namespace predicant::report {

/// Puts a verdict and its evidence into the terms of the source.
Result describe(const check::Verdict& verdict, const ir::Program& program);
Input describe(const check::Trace::Input& input, const ir::Program& program);
Place place_of(const ir::Position& position);

}  // namespace predicant::report

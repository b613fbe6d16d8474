#pragma once

#include <cstddef>

#include "boolean/trace.h"
#include "report/result.h"

namespace predicant::report {

/// Of a trace with more than `most_steps`, which is at least 2, it shows the start and the end.
Counterexample describe_boolean_trace(const boolean::Program& program, const boolean::Trace& trace,
                                      size_t most_steps);

}  // namespace predicant::report

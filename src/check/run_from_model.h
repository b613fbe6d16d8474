#pragma once

#include <span>

#include "check/run.h"
#include "encode/executor.h"

namespace predicant::check {

/// The run that a solver's model describes, for an execution that began with each variable as itself.
Run run_from_model(const ir::Program& program, std::span<const encode::ChoicePoint> choices,
                   ir::Valuation& model);

}  // namespace predicant::check

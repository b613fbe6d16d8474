#pragma once

#include <map>

#include "engines/slam/c2bp/procedure.h"

namespace predicant::engines::slam::c2bp {

/// See Abstractor::readable().
boolean::Program readable_program(const Context& context,
                                  const std::map<ir::FunctionId, ProcedureAbstraction*>& abstractions);

}  // namespace predicant::engines::slam::c2bp

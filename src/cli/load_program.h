#pragma once

#include <string>
#include <vector>

#include "frontend/frontend.h"
#include "spec/properties.h"

namespace predicant::cli {

/// The sources as engines see them: translated, without memory, and with the properties as error locations.
/// Adds what the user should know to `notes`. Throws ir::InputError.
ir::Program load_program(frontend::Options source, const spec::Properties& properties,
                         std::vector<std::string>& notes);

}  // namespace predicant::cli

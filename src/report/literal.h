#pragma once

#include <string>

#include "ir/type.h"

namespace predicant::report {

/// A constant expression in GNU C with exactly this value, to the last bit of a NaN. A pointer keeps only its
/// offset.
std::string c_literal(const ir::Integer& value, ir::Type type);

/// In double quotes and plain ASCII, whatever the bytes are.
std::string string_literal(std::string_view bytes);

/// Whether a pointer value is null or a plain number, and so means the same in a native run.
bool points_to_no_object(const ir::Integer& pointer);

}  // namespace predicant::report

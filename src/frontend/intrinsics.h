// Functions whose meaning is a few IR statements over the values of their arguments: the `__predicant_`
// primitives that models/model.h declares, and the compiler's builtins on bits and floats.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/emitter.h"
#include "frontend/frontend.h"

namespace predicant::frontend {

struct IntrinsicCall {
  Emitter& out;
  std::vector<Value> arguments;
  std::string text;  ///< The first argument that is a string literal.
  const Options& options;

  ir::Expr operator[](size_t index) const { return arguments[index].expr; }
  ir::Type type() const { return arguments[0].type; }
};

using Intrinsic = std::function<Value(const IntrinsicCall&)>;

/// Null if there is none.
const Intrinsic* find_intrinsic(std::string_view name);

}  // namespace predicant::frontend

// The objects that the start function allocates on its stack for the entry function's `requires \valid`.
#pragma once

#include <string>

#include "ir/expr.h"

namespace predicant::ir {

struct ArgumentObject {
  std::string name;  ///< Of the pointer that it is made for.
  bool is_writable = true;
};

/// `target` is that of the Allocate.
void mark_argument_object(Expr target, ArgumentObject object);
/// Null if the variable is not so marked.
const ArgumentObject* argument_object(Expr target);

}  // namespace predicant::ir

#pragma once

#include <string>
#include <vector>

#include "bdd/bdd.h"
#include "boolean/layout.h"

namespace predicant::boolean {

/// A set of states of the procedure, over current copies, as expressions whose conjunction it is. One that
/// would be long as a sum of products is written with shared parts, as `@1 where @1 = ...; @2 = ...`.
std::vector<std::string> describe_states(const bdd::Bdd& states, const Layout& layout, const Program& program,
                                         unsigned procedure);

}  // namespace predicant::boolean

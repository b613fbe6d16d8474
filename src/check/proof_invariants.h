#pragma once

#include "check/proof.h"

namespace predicant::check {

/// The site's own position, or that of the nearest statement after it.
ir::Position position_of(const ir::Program& program, ir::Site site);

/// What a proof says about each of the user's loops and recursive functions, over all their call stacks.
std::vector<Invariant> invariants_of(const Proof& proof, encode::Blocks& blocks);

void sort_by_position(std::vector<Invariant>& invariants);

}  // namespace predicant::check

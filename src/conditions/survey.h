#pragma once

#include "check/partial_proof.h"

namespace predicant::conditions {

/// The error locations that no open case of the proof leads to. It is for the checker to confirm them.
std::vector<ir::Site> find_proved_sites(const ir::Program& program, const check::PartialProof& proof);

}  // namespace predicant::conditions

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/partial_proof.h"

namespace predicant::conditions {

/// What a condition is about. It is refused for anything else.
struct Subject {
  std::string program;  ///< A hash of the automata: comments, layout and file names play no part.
  std::vector<std::string> properties;
  std::string data_model;

  static Subject of(const ir::Program& program, std::vector<std::string> properties);
};

/// What one run has verified of the program that the runs before it left.
struct Stage {
  ir::Program program;
  check::PartialProof proof;
};

/// What has been verified so far, oldest stage first.
using Condition = std::vector<Stage>;

/// Appends a stage, and prunes the program to what is left.
void extend(Condition& condition, ir::Program& program, check::PartialProof proof);

/// Why the checker refuses the evidence, if it does.
std::optional<std::string> find_fault(const Condition& condition);

}  // namespace predicant::conditions

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/engine.h"
#include "frontend/frontend.h"

namespace predicant::cli {

/// The command line of `verify`, with a task file read in. An empty path means that the option was not given.
struct Options {
  frontend::Options source;
  bool entry_is_named = false;
  std::vector<std::string> properties;

  std::string engine = "auto";
  engines::Options search;
  std::string predicates_path;
  bool slice = true;

  std::optional<double> timeout_seconds;
  std::optional<size_t> memory_mb;
  std::optional<unsigned> jobs;

  bool all_violations = false;
  std::string condition_path, written_condition_path, residual_path;
  bool reports_progress = false;  ///< Whether engines are to tell what they have verified so far.

  bool json = false;
  bool statistics = false;
  std::string harness_path, predicate_map_path, cfa_path, arg_path;

  bool exports_condition() const { return !written_condition_path.empty() || !residual_path.empty(); }
};

/// Throws ir::InputError. Answers --help and --version itself, and then ends the process.
Options parse_options(std::vector<std::string> arguments);

}  // namespace predicant::cli

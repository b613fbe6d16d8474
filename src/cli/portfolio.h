#pragma once

#include <optional>
#include <string>

#include "cli/limits.h"
#include "cli/options.h"
#include "report/result.h"

namespace predicant::cli {

struct Findings {
  report::Result result;
  /// The latest that an engine made, if an option asks for it.
  std::optional<std::string> predicate_map, graph;
};

/// Runs the chosen engines in workers until one decides, all give up, or a limit is reached. May remove error
/// locations from the program. Throws if every engine crashes.
Findings run_portfolio(ir::Program& program, const Options& options, const Limits& limits);

std::vector<report::Counter> name_counters(const engines::Statistics& statistics);

}  // namespace predicant::cli

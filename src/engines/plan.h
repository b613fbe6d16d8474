#pragma once

#include <string>
#include <vector>

#include "engines/engine.h"

namespace predicant::engines {

/// One worker of `auto`: an engine, and its share of the processor relative to the others.
struct Strategy {
  std::string engine;
  unsigned share = 1;
};

/// What `auto` runs on this program, cheapest first.
std::vector<Strategy> plan_portfolio(const ir::Program& program, const Options& options);

}  // namespace predicant::engines

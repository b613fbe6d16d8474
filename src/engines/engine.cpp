#include "engines/engine.h"

#include <algorithm>
#include <array>

#include "engines/bmc.h"
#include "engines/impact.h"
#include "engines/k_induction.h"
#include "engines/predicate.h"
#include "engines/product.h"
#include "engines/skolem/mining.h"
#include "engines/skolem/skolem.h"
#include "engines/slam/slam.h"
#include "engines/templates.h"
#include "engines/testing.h"
#include "engines/value.h"
#include "smt/solver.h"

namespace predicant::engines {
namespace {

struct Engine {
  const char* name;
  check::Verdict (*run)(const Task&);
};

constexpr std::array engines{
    Engine{"predicate", run_predicate},
    Engine{"impact", run_impact},
    Engine{"slam", run_slam},
    Engine{"bmc", run_bmc},
    Engine{"k-induction", run_k_induction},
    Engine{"guess", run_guess},
    Engine{"testing", run_testing},
    Engine{"templates", run_templates},
    Engine{"skolem", run_skolem},
    Engine{"mining", run_mining},
    Engine{"value", run_value},
    Engine{"interval", [](const Task& task) { return run_product("interval", task); }},
    Engine{"octagon", [](const Task& task) { return run_product("octagon", task); }},
    Engine{"bdd", [](const Task& task) { return run_product("bdd", task); }},
};

}  // namespace

std::vector<std::string> engine_names() {
  std::vector<std::string> names(engines.size());
  std::ranges::transform(engines, names.begin(), &Engine::name);
  return names;
}

check::Verdict verify(const std::string& engine, const Task& task) {
  const auto* found = std::ranges::find(engines, engine, &Engine::name);
  check::Verdict verdict = found != engines.end() ? found->run(task) : run_product(engine, task);
  task.statistics.solver_queries = smt::query_count();
  return verdict;
}

}  // namespace predicant::engines

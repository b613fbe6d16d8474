#include "engines/templates/observations.h"

#include <algorithm>
#include <bit>
#include <random>

#include "analysis/call_graph.h"
#include "analysis/loops.h"

namespace predicant::engines::templates {
namespace {

constexpr size_t most_states = 400;

}  // namespace

std::vector<ir::Site> loop_heads(const ir::Program& program) {
  std::vector<ir::Site> heads;
  const analysis::CallGraph calls(program);
  for (const ir::FunctionId id : calls.bottom_up()) {
    const analysis::LoopStructure loops(program.functions[id]);
    for (const ir::LocationId location : loops.order()) {
      if (loops.is_head(location)) heads.push_back({id, location});
    }
  }
  return heads;
}

Observations observe_loops(const ir::Program& program, const Phrases& phrases, Trials& trials,
                           std::vector<Trial> runs) {
  Observations observations;
  for (const ir::Site head : loop_heads(program)) observations.try_emplace(head, program, phrases, head);

  // Runs of each length take turns, since the short ones have the corner cases and the long ones are many more.
  std::ranges::shuffle(runs, std::mt19937());
  std::map<uint64_t, size_t> earlier;
  std::multimap<size_t, const Trial*> turns;
  for (const Trial& run : runs) turns.emplace(earlier[std::bit_width(run.all_visits() * run.all_visits())]++, &run);
  for (const auto& [turn, run] : turns) {
    const auto has_room = [&](ir::Site site) {
      return observations.contains(site) && observations.at(site).table.size() < most_states;
    };
    if (std::ranges::none_of(run->visits, [&](const auto& entry) { return has_room(entry.first); })) continue;
    trials.repeat(*run, [&](ir::Site site, check::Machine& machine) {
      if (has_room(site)) observations.at(site).table.add_state(machine);
    });
  }
  return observations;
}

}  // namespace predicant::engines::templates

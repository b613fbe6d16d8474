// Backward slicing (Weiser, 1981), by variable: once a variable matters, so does every write of it.
//
// Errors alone would give a sound slice, but one with runs that the program does not have. So whatever ends a
// run on purpose is kept too: assumptions, exits and endless loops.
#include "transform/slicing.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/call_graph.h"
#include "analysis/loops.h"
#include "ir/walk.h"

namespace predicant::transform {
namespace {

using analysis::LoopStructure;
using ir::Expr;
using ir::FunctionId;
using ir::LocationId;
using ir::Site;

/// Each round costs a pass over the function. After so many, all its branches are kept.
constexpr unsigned most_control_rounds = 100;

bool is_assumption(const ir::Location& location, ir::Assume::Kind kind) {
  const auto* assume =
      location.edges.empty() ? nullptr : std::get_if<ir::Assume>(&location.edges[0].statement);
  return assume != nullptr && assume->kind == kind;
}

const ir::Probe* probe_at(const ir::Location& location) {
  const auto* skip = location.edges.empty() ? nullptr : std::get_if<ir::Skip>(&location.edges[0].statement);
  return skip != nullptr ? skip->probe.get() : nullptr;
}

/// The locations that lead to one of the endings that is no error. A loop that only an error can end counts
/// as endless: without it, every run of the slice would fail.
std::vector<bool> find_good_ways_out(const ir::Function& function, const std::vector<bool>& endings) {
  std::vector<std::vector<LocationId>> sources(function.locations.size());
  std::vector<LocationId> pending;
  for (LocationId location = 0; location < function.locations.size(); ++location) {
    for (const ir::Edge& edge : function.locations[location].edges) {
      const auto* assume = std::get_if<ir::Assume>(&edge.statement);
      if (assume == nullptr || !assume->condition.is_false()) sources[edge.target].push_back(location);
    }
    if (endings[location] && !function.locations[location].violation) pending.push_back(location);
  }
  std::vector<bool> can_end(function.locations.size());
  while (!pending.empty()) {
    const LocationId location = pending.back();
    pending.pop_back();
    if (can_end[location]) continue;
    can_end[location] = true;
    pending.insert(pending.end(), sources[location].begin(), sources[location].end());
  }
  return can_end;
}

class Slicer {
 public:
  explicit Slicer(const ir::Program& program) : program_(program), procedures_(program.functions.size()) {
    for (const ir::Function& function : program.functions) {
      slice_.locations.emplace_back(function.locations.size())[ir::Function::exit] = true;
    }
  }

  analysis::Slice run(std::span<const Expr> watched) {
    const std::vector<FunctionId> reachable = analysis::CallGraph(program_).bottom_up();
    for (const FunctionId id : reachable) index(id);
    for (const FunctionId id : reachable) keep_endings(id);
    for (const Expr expr : watched) need(expr);
    for (follow_data(); !changed_.empty(); follow_data())
      follow_control(changed_.extract(changed_.begin()).value());
    for (const FunctionId id : reachable) keep_free_assumptions(id);
    return std::move(slice_);
  }

 private:
  struct Procedure {
    std::optional<LoopStructure> loops;
    std::vector<Site> callers;
    bool has_effect = false;
    unsigned control_rounds = 0;
  };

  void index(FunctionId id) {
    for (const LocationId location : procedures_[id].loops.emplace(program_.functions[id]).order()) {
      for (const ir::Edge& edge : program_.at({id, location}).edges) {
        for (const Expr target : ir::targets_of(edge.statement)) writers_[target].push_back({id, location});
        const auto* call = std::get_if<ir::Call>(&edge.statement);
        if (call == nullptr) continue;
        const ir::Function& callee = program_.functions[call->callee];
        procedures_[call->callee].callers.push_back({id, location});
        for (size_t i = 0; i < callee.parameters.size(); ++i)
          sources_[callee.parameters[i]].push_back(call->arguments.at(i));
        if (call->result) sources_[call->result].push_back(callee.result);
      }
    }
  }

  void keep_endings(FunctionId id) {
    const ir::Function& function = program_.functions[id];
    const LoopStructure& loops = *procedures_[id].loops;
    for (const LocationId location : loops.order()) {
      if (location == ir::Function::exit) continue;
      const ir::Location& here = function.locations[location];
      const ir::Probe* probe = probe_at(here);
      if (probe != nullptr) {
        need(probe->suspicion);
        need(probe->condition);
      }
      if (here.edges.empty() || probe != nullptr || is_assumption(here, ir::Assume::Kind::User))
        keep({id, location});
    }
    const std::vector<bool> can_end = find_good_ways_out(function, slice_.locations[id]);
    for (const LocationId location : loops.order()) {
      if (loops.is_head(location) && !can_end[location]) keep({id, location});
    }
  }

  void keep(Site site) {
    if (slice_.locations[site.function][site.location]) return;
    slice_.locations[site.function][site.location] = true;
    new_sites_.push_back(site);
    changed_.insert(site.function);
  }

  void need(Expr expr) {
    ir::post_order(
        expr, [&](Expr node) { return needed_.contains(node); },
        [&](Expr node) {
          needed_.insert(node);
          if (!node.is(ir::Op::Variable)) return;
          slice_.variables.insert(node);
          new_variables_.push_back(node);
        });
  }

  void follow_data() {
    while (!new_sites_.empty() || !new_variables_.empty()) {
      for (const Site site : std::exchange(new_sites_, {})) keep_needs_of(site);
      for (const Expr variable : std::exchange(new_variables_, {})) {
        for (const Site writer : writers_[variable]) keep(writer);
        for (const Expr source : sources_[variable]) need(source);
      }
    }
  }

  void keep_needs_of(Site site) {
    for (const ir::Edge& edge : program_.at(site).edges) {
      if (std::holds_alternative<ir::Call>(edge.statement)) continue;  // Its parameters ask for themselves.
      for (const Expr operand : ir::operands_of(edge.statement)) need(operand);
    }
    Procedure& procedure = procedures_[site.function];
    // The head is where the user is told the loop's invariant.
    if (const LocationId head = procedure.loops->enclosing(site.location); head != LoopStructure::none)
      keep({site.function, head});
    if (std::exchange(procedure.has_effect, true)) return;
    for (const Site caller : procedure.callers) keep(caller);
  }

  void follow_control(FunctionId id) {
    const ir::Function& function = program_.functions[id];
    if (++procedures_[id].control_rounds > most_control_rounds) {
      for (const LocationId location : procedures_[id].loops->order()) {
        if (function.locations[location].edges.size() > 1) keep({id, location});
      }
    }
    const auto shortcuts = analysis::find_shortcuts(function, slice_.locations[id]);
    for (const LocationId location : analysis::find_deciders(function, shortcuts)) keep({id, location});
  }

  /// That a kept statement has no undefined behaviour is worth knowing, where it draws nothing else in.
  void keep_free_assumptions(FunctionId id) {
    const ir::Function& function = program_.functions[id];
    std::vector<bool>& kept = slice_.locations[id];
    std::vector<unsigned> entries(function.locations.size());
    entries[ir::Function::entry] = 1;
    const std::vector<LocationId>& order = procedures_[id].loops->order();
    for (const LocationId location : order) {
      for (const ir::Edge& edge : function.locations[location].edges) ++entries[edge.target];
    }
    std::vector<bool> runs_into_kept = kept;
    for (auto location = order.rbegin(); location != order.rend(); ++location) {
      const ir::Location& here = function.locations[*location];
      if (kept[*location] || here.edges.size() != 1) continue;
      const LocationId next = here.edges[0].target;
      runs_into_kept[*location] = next != ir::Function::exit && entries[next] == 1 && runs_into_kept[next];
      if (!runs_into_kept[*location] || !is_assumption(here, ir::Assume::Kind::Defined)) continue;
      kept[*location] =
          std::ranges::all_of(ir::variables_of(ir::operands_of(here.edges[0].statement)[0]),
                              [&](Expr variable) { return slice_.variables.contains(variable); });
    }
  }

  const ir::Program& program_;
  analysis::Slice slice_;
  std::vector<Procedure> procedures_;
  std::unordered_map<Expr, std::vector<Site>> writers_;
  std::unordered_map<Expr, std::vector<Expr>> sources_;  ///< What calls pass to a parameter or a result.
  std::unordered_set<Expr> needed_;
  std::vector<Site> new_sites_;
  std::vector<Expr> new_variables_;
  std::set<FunctionId> changed_;
};

}  // namespace

analysis::Slice find_slice(const ir::Program& program, std::span<const Expr> watched) {
  return Slicer(program).run(watched);
}

}  // namespace predicant::transform

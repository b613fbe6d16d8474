#include "engines/state_graph/commands.h"

#include <algorithm>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::engines::state_graph {
namespace {

using encode::Blocks;
using encode::Store;
using encode::Transition;
using ir::Expr;

/// More effects than this at one statement are joined into one, with conditional values.
constexpr size_t most_effects = 128;

/// The paths from one control point to the next ones.
class Paths {
 public:
  Paths(const Steps& steps, PointId source, const Store& known)
      : steps_(steps), source_(source), known_(known) {}

  std::vector<Command> commands() {
    advance(source_, {{conditions_.root(), known_}, {}});
    while (!waiting_.empty()) {
      auto next = waiting_.extract(waiting_.begin());
      for (const Bundle& bundle : joined(next.mapped())) advance(next.key().second, bundle);
    }
    std::vector<Command> commands;
    for (auto& [end, effects] : finished_) {
      for (const Bundle& bundle : joined(effects)) commands.push_back(finish(end.first, end.second, bundle));
    }
    return commands;
  }

 private:
  struct Bundle {
    encode::SymbolicState state;
    std::set<PointId> passed;
  };
  /// By the values of the live variables.
  using Effects = std::map<std::vector<Expr>, std::vector<Bundle>>;

  void advance(PointId from, const Bundle& bundle) {
    const Store& before = bundle.state.values;
    for (const Transition& step : steps_.leaving(from)) {
      Bundle next{{conditions_.assume(bundle.state.condition, before.evaluate(step.guard)), {}},
                  bundle.passed};
      if (next.state.condition == nullptr) continue;
      next.passed.insert(from);
      std::vector<Expr> effect;
      for (const Expr variable : steps_.live(step.target)) {
        effect.push_back(before.evaluate(step.values.get(variable)));
        next.state.values.set(variable, effect.back());
      }
      Effects& effects = steps_.is_control_point(step.target)
                             ? finished_[{step.target, step.target == Blocks::error ? from : 0}]
                             : waiting_[{steps_.rank(step.target), step.target}];
      effects[effect].push_back(std::move(next));
    }
  }

  Bundle join(std::vector<Bundle> bundles) {
    std::vector<encode::SymbolicState> states;
    std::set<PointId> passed;
    for (Bundle& bundle : bundles) {
      states.push_back(std::move(bundle.state));
      passed.merge(bundle.passed);
    }
    return {conditions_.join(std::move(states)), std::move(passed)};
  }

  std::vector<Bundle> joined(Effects& effects) {
    std::vector<Bundle> bundles;
    for (auto& [effect, alike] : effects) bundles.push_back(join(std::move(alike)));
    if (bundles.size() > most_effects) return {join(std::move(bundles))};
    return bundles;
  }

  Command finish(PointId target, PointId failing, const Bundle& bundle) const {
    Command command{.source = source_, .target = target, .guard = bundle.state.condition->formula};
    // The guard settles choices in the values, such as whether an allocation failed.
    ir::Rewriter under_guard;
    for (const Expr fact : ir::conjuncts_of(command.guard))
      under_guard.replace(ir::atom_of(fact), ir::boolean(!fact.is(ir::Op::Not)));
    bundle.state.values.for_each(
        [&](Expr variable, Expr value) { command.values.set(variable, under_guard(value)); });

    std::set<PointId> shown = bundle.passed;
    std::erase_if(shown, [&](PointId id) { return !assigns_for(command, id); });
    if (shown.empty()) shown = bundle.passed;
    command.lines = lines_of(target == Blocks::error ? std::set{failing} : shown);
    return command;
  }

  bool assigns_for(const Command& command, PointId id) const {
    bool assigns = false;
    for (const Transition& step : steps_.leaving(id)) {
      step.values.for_each([&](Expr variable, Expr /*value*/) {
        assigns = assigns || steps_.live(command.target).contains(variable);
      });
    }
    return assigns;
  }

  std::vector<ir::Position> lines_of(const std::set<PointId>& points) const {
    std::set<std::pair<std::string_view, unsigned>> sorted;
    for (const PointId id : points) {
      if (const ir::Position at = steps_.position_of_statement(id); at.known())
        sorted.emplace(at.file, at.line);
    }
    std::vector<ir::Position> lines;
    lines.reserve(sorted.size());
    for (const auto& [file, line] : sorted) lines.push_back({file, line});
    return lines;
  }

  const Steps& steps_;
  PointId source_;
  const Store& known_;
  encode::ConditionTree conditions_;
  std::map<std::pair<uint32_t, PointId>, Effects> waiting_;  // by rank
  std::map<std::pair<PointId, PointId>, Effects> finished_;  // by target, and for an error the last statement
};

/// What holds of the values with which a command arrives.
Store first_knowledge(const Command& command, const std::set<Expr>& live) {
  const auto is_users = [&](Expr variable) {
    return variable.variable().role == ir::Variable::Role::Source && live.contains(variable);
  };
  ir::Rewriter in_users_terms;
  for (const Expr variable : live) {
    const Expr value = command.values.get(variable);
    if (is_users(variable) && value.is(ir::Op::Variable)) in_users_terms.replace(value, variable);
  }
  Store known;
  for (const Expr variable : live) {
    const Expr value = command.values.get(variable);
    if (encode::is_closed(value)) {
      known.set(variable, value);
    } else if (!is_users(variable) && variable.sort() == ir::Sort::Int) {
      const Expr definition = in_users_terms(value);
      if (std::ranges::all_of(ir::variables_of(definition), is_users) &&
          command.values.evaluate(definition) == value) {
        known.set(variable, definition);
      }
    }
  }
  return known;
}

/// True if less is known at the target than before.
bool arrive(const Command& command, const Steps& steps, System& system) {
  const auto [found, is_new] = system.known.try_emplace(command.target);
  Store& known = found->second;
  if (is_new) known = first_knowledge(command, steps.live(command.target));
  bool changed = is_new;
  const Store before = known;
  before.for_each([&](Expr variable, Expr value) {
    if (command.values.get(variable) == command.values.evaluate(value)) return;
    known.forget(variable);
    changed = true;
  });
  return changed;
}

}  // namespace

System commands_of(const Steps& steps) {
  System system{.known = {{Blocks::start, {}}}};
  std::map<PointId, std::vector<Command>> leaving;
  for (std::set<PointId> pending{Blocks::start}; !pending.empty();) {
    const PointId source = pending.extract(pending.begin()).value();
    leaving[source] = Paths(steps, source, system.known[source]).commands();
    for (const Command& command : leaving[source]) {
      if (arrive(command, steps, system)) pending.insert(command.target);
    }
  }
  std::multimap<std::vector<unsigned>, Command> by_lines;
  for (auto& [source, commands] : leaving) {
    for (Command& command : commands) {
      std::vector<unsigned> lines;
      std::ranges::transform(command.lines, std::back_inserter(lines), &ir::Position::line);
      by_lines.emplace(std::move(lines), std::move(command));
    }
  }
  for (auto& [lines, command] : by_lines) system.commands.push_back(std::move(command));
  return system;
}

}  // namespace predicant::engines::state_graph

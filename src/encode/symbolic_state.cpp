#include "encode/symbolic_state.h"

#include <map>
#include <set>

#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::encode {
namespace {

using ir::Expr;
using ir::Op;

/// How much of a condition is searched for facts about a new assumption.
constexpr unsigned look_back = 48;
constexpr unsigned look_into = 3;

/// The atom's truth if the fact settles it; otherwise the atom.
Expr settle(Expr atom, Expr fact, unsigned depth = 0) {
  const bool positive = !fact.is(Op::Not);
  const Expr known = atom_of(fact);
  if (known == atom) return ir::boolean(positive);
  if (known.is(Op::And) && positive && depth < look_into) {
    for (const Expr part : known.operands()) {
      if (const Expr settled = settle(atom, part, depth + 1); settled != atom) return settled;
    }
  }
  if (!is_comparison(atom) || !is_comparison(known) || atom[0] != known[0]) return atom;
  const bool asks_equal = atom.is(Op::Equal);
  if (known.is(Op::Equal)) return positive ? ir::boolean(!asks_equal && known.value() <= atom.value()) : atom;
  if (positive && known.value() < atom.value()) return ir::boolean(!asks_equal);
  if (!positive && known.value() >= atom.value()) return ir::boolean(false);
  return atom;
}

Expr simplify_under(const Condition* condition, Expr formula) {
  const Expr atom = atom_of(formula);
  Expr result = atom;
  for (unsigned i = 0; i < look_back && condition->before != nullptr && result == atom; ++i) {
    result = settle(atom, condition->last);
    condition = condition->before;
  }
  return atom != formula ? !result : result;
}

/// A state on its way up the tree of conditions.
struct Climber {
  const Condition* at;
  Expr passed;  ///< What it has assumed below `at`.
  Expr turn;    ///< The first of those assumptions, if its paths all start with the same one.
  Store values;
};

void absorb(Climber& climber, const Climber& other) {
  const bool opposite = !climber.turn.empty() && !other.turn.empty() && climber.turn == !other.turn;
  const Expr is_other = opposite                        ? other.turn
                        : other.passed < climber.passed ? other.passed
                                                        : !climber.passed;
  const Store mine = climber.values;
  mine.for_each_difference(other.values, [&](Expr variable, Expr my_value, Expr their_value) {
    climber.values.set(variable, ir::ite(is_other, their_value, my_value));
  });
  climber.passed = climber.passed || other.passed;
  climber.turn = {};
}

}  // namespace

ConditionTree::ConditionTree() : links_{{.last = ir::boolean(true), .formula = ir::boolean(true)}} {}

const Condition* ConditionTree::append(const Condition* condition, Expr last) {
  if (last.is_true()) return condition;
  return &links_.emplace_back(Condition{condition, last, condition->formula && last, condition->depth + 1,
                                        static_cast<uint32_t>(links_.size())});
}

const Condition* ConditionTree::assume(const Condition* condition, Expr assumption) {
  if (!assumption.is_constant()) assumption = simplify_under(condition, assumption);
  return assumption.is_false() ? nullptr : append(condition, assumption);
}

SymbolicState ConditionTree::join(std::vector<SymbolicState> states) {
  if (states.size() == 1) return std::move(states.front());
  std::map<std::pair<uint32_t, uint32_t>, Climber> climbers;
  const auto place = [&](Climber climber) {
    const std::pair key{climber.at->depth, climber.at->id};
    if (const auto found = climbers.find(key); found != climbers.end()) return absorb(found->second, climber);
    climbers.emplace(key, std::move(climber));
  };
  for (SymbolicState& state : states)
    place({state.condition, ir::boolean(true), {}, std::move(state.values)});
  while (climbers.size() > 1) {
    Climber deepest = std::move(climbers.extract(std::prev(climbers.end())).mapped());
    const Condition* link = deepest.at;
    place({link->before, link->last && deepest.passed, link->last, std::move(deepest.values)});
  }
  Climber& joined = climbers.begin()->second;
  return {append(joined.at, joined.passed), std::move(joined.values)};
}

const Condition* ConditionTree::common_start(std::span<const Condition* const> conditions) const {
  // A link is newer than those before it, so the newest of several is not their common start.
  std::set<uint32_t> ids;
  for (const Condition* condition : conditions) ids.insert(condition->id);
  while (ids.size() > 1) ids.insert(links_[ids.extract(*ids.rbegin()).value()].before->id);
  return ids.empty() ? root() : &links_[*ids.begin()];
}

}  // namespace predicant::encode

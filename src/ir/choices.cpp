#include "ir/choices.h"

#include <algorithm>
#include <deque>
#include <iterator>

#include "ir/build.h"
#include "ir/pair_table.h"

namespace predicant::ir {
namespace {

constexpr uint32_t most_tree_leaves = 6;
constexpr size_t most_values = 64;
constexpr size_t most_combinations = 64;

struct Tables {
  std::deque<std::vector<Expr>> sets{1};
  std::vector<uint32_t> set_by_id;
  detail::PairTable conditions;

  uint32_t set_of(Expr expr) const { return expr.id() < set_by_id.size() ? set_by_id[expr.id()] : 0; }
};

Tables& tables() {
  static auto* instance = new Tables;
  return *instance;
}

/// As values_of(), but a constant is its own only value.
std::span<const Expr> leaves_of(const Expr& expr) {
  return expr.is_constant() ? std::span(&expr, 1) : values_of(expr);
}

/// condition_for(), if that needs no walk. Otherwise empty.
Expr known_condition(Expr choice, Expr value) {
  if (choice.is_constant()) return boolean(choice == value);
  const std::span<const Expr> values = values_of(choice);
  if (!std::ranges::binary_search(values, value)) return boolean(false);
  if (values.size() != 2 || value == values[0]) return tables().conditions.find(choice, value);
  const Expr other = tables().conditions.find(choice, values[0]);
  return other.empty() ? other : !other;
}

/// What an operation yields, and the constants of a choice for which it does.
struct Case {
  Expr result;
  std::vector<Expr> values;
  Expr condition;
};

Expr condition_for_any(Expr choice, std::vector<Expr> values) {
  for (Expr& value : values) value = condition_for(choice, value);
  return any_of(std::move(values));
}

/// A chain with one link for each different result. The commonest comes last, where it needs no condition.
Expr distribute_by_value(Expr choice, const std::function<Expr(Expr)>& operation) {
  std::vector<Case> cases;
  for (const Expr value : values_of(choice)) {
    const Expr result = operation(value);
    const auto found = std::ranges::find(cases, result, &Case::result);
    (found != cases.end() ? *found : cases.emplace_back(Case{result})).values.push_back(value);
  }
  std::swap(cases[0],
            *std::ranges::max_element(cases, {}, [](const Case& one) { return one.values.size(); }));
  Expr chain = cases[0].result;
  std::vector<Expr> conditions;
  for (Case& next : std::span(cases).subspan(1)) {
    next.condition = condition_for_any(choice, next.values);
    conditions.push_back(next.condition);
    chain = ite(next.condition, next.result, chain);
  }
  // The conditions exclude one another, which a later walk along the chain would not know.
  if (is_choice(chain) && cases.size() > 2 && std::ranges::all_of(cases, &Expr::is_constant, &Case::result)) {
    cases[0].condition = !any_of(std::move(conditions));
    for (const Case& one : cases) tables().conditions.insert(chain, one.result, one.condition);
  }
  return chain;
}

}  // namespace

void record_leaves(Node& node) {
  if (node.op == Op::Constant) node.constant_leaves = 1;
  if (node.op != Op::Ite || node.sort != Sort::Int) return;
  const std::span<const Expr> left = leaves_of(node.operands[1]);
  const std::span<const Expr> right = leaves_of(node.operands[2]);
  if (left.empty() || right.empty()) return;
  static std::vector<Expr> all;
  all.clear();
  std::ranges::set_union(left, right, std::back_inserter(all));
  if (all.size() > most_values) return;

  uint32_t set = tables().set_of(node.operands[left.size() > right.size() ? 1 : 2]);
  if (tables().sets[set].size() != all.size()) {
    set = tables().sets.size();
    tables().sets.push_back(all);
  }
  tables().set_by_id.resize(node.id + 1);
  tables().set_by_id[node.id] = set;

  const uint32_t first = node.operands[1].node()->constant_leaves;
  const uint32_t second = node.operands[2].node()->constant_leaves;
  if (first != 0 && second != 0 && first + second <= most_tree_leaves) node.constant_leaves = first + second;
}

std::span<const Expr> values_of(Expr expr) {
  return tables().sets[tables().set_of(expr)];
}

bool are_small_choices(Expr a, Expr b) {
  const size_t combinations = leaves_of(a).size() * leaves_of(b).size();
  return combinations > 1 && (combinations <= most_combinations || a.is_constant() || b.is_constant());
}

Expr condition_for(Expr choice, Expr value) {
  if (const Expr known = known_condition(choice, value); !known.empty()) return known;
  std::vector<std::pair<Expr, Expr>> pending{{choice, value}};
  while (!pending.empty()) {
    auto [next, wanted] = pending.back();
    if (values_of(next).size() == 2) wanted = values_of(next)[0];
    const Expr then = known_condition(next[1], wanted);
    const Expr otherwise = known_condition(next[2], wanted);
    if (then.empty() || otherwise.empty()) {
      pending.emplace_back(next[then.empty() ? 1 : 2], wanted);
    } else {
      tables().conditions.insert(next, wanted, ite(next[0], then, otherwise));
      pending.pop_back();
    }
  }
  return known_condition(choice, value);
}

Expr distribute(Expr choice, const std::function<Expr(Expr)>& operation) {
  if (choice.is_constant()) return operation(choice);
  if (!is_short_choice(choice)) return distribute_by_value(choice, operation);
  const Expr then = distribute(choice[1], operation);
  return ite(choice[0], then, distribute(choice[2], operation));
}

Expr distribute(Expr a, Expr b, const std::function<Expr(Expr, Expr)>& operation) {
  return distribute(a, [&](Expr x) { return distribute(b, [&](Expr y) { return operation(x, y); }); });
}

}  // namespace predicant::ir

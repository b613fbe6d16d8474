#include "boolean/describe_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

#include "boolean/print.h"

namespace predicant::boolean {
namespace {

using bdd::Bdd;

/// Conjuncts over separate runs of variables.
std::vector<Bdd> factors_of(Bdd set) {
  std::vector<Bdd> factors;
  const std::vector<unsigned> support = set.support();
  const std::span<const unsigned> variables(support);
  size_t first = 0;
  for (size_t cut = 1; cut < variables.size(); ++cut) {
    Bdd upper = set.exists(variables.subspan(cut));
    Bdd lower = set.exists(variables.subspan(first, cut - first));
    if ((upper & lower) != set) continue;
    factors.push_back(std::move(upper));
    set = std::move(lower);
    first = cut;
  }
  factors.push_back(std::move(set));
  return factors;
}

class Describer {
 public:
  Describer(const Layout& layout, const Program& program, unsigned procedure)
      : layout_(layout), program_(program), procedure_(procedure) {}

  std::string text(const Bdd& set, bool stands_alone) {
    constexpr double most_paths = 256;
    if (paths(set) > most_paths) return with_shared_parts(set);
    std::vector<Expr> products;
    for (const Bdd::Cube& cube : set.cover()) {
      std::vector<Expr> literals;
      for (const auto& [index, value] : cube)
        literals.push_back(value ? variable(index) : negation(variable(index)));
      std::ranges::sort(literals, {}, [](const Expr& literal) {
        return (literal.op == Op::Not ? literal.operands[0] : literal).variable;
      });
      products.push_back(conjunction(std::move(literals)));
    }
    const bool needs_parentheses = products.size() > 1 && !stands_alone;
    const std::string sum = print(program_, procedure_, disjunction(std::move(products)));
    return needs_parentheses ? '(' + sum + ')' : sum;
  }

 private:
  Expr variable(unsigned index) const { return value_of(layout_.meaning(index).variable); }

  double paths(const Bdd& set) {
    if (set.is_constant()) return set.is_true() ? 1 : 0;
    if (const auto known = paths_.find(set); known != paths_.end()) return known->second;
    const double count = paths(set.low()) + paths(set.high());
    return paths_[set] = count;
  }

  std::string with_shared_parts(const Bdd& set) const {
    std::deque<Bdd> parts;
    std::unordered_map<Bdd, size_t> numbers;
    const auto name = [&](const Bdd& part) -> std::string {
      if (part.is_constant()) return part.is_true() ? "T" : "F";
      const auto [entry, is_new] = numbers.try_emplace(part, parts.size() + 1);
      if (is_new) parts.push_back(part);
      return fmt::format("@{}", entry->second);
    };
    std::string text = '(' + name(set) + " where";
    for (size_t done = 0; done < parts.size();) {
      const Bdd& part = parts[done++];
      const std::string high = name(part.high());
      const std::string low = name(part.low());
      text += fmt::format(" @{0} = ({1} & {2}) | (!{1} & {3});", done,
                          print(program_, procedure_, variable(part.top_variable())), high, low);
    }
    text.back() = ')';
    return text;
  }

  const Layout& layout_;
  const Program& program_;
  unsigned procedure_;
  std::unordered_map<Bdd, double> paths_;
};

}  // namespace

std::vector<std::string> describe_states(const Bdd& states, const Layout& layout, const Program& program,
                                         unsigned procedure) {
  std::vector<Bdd> factors = factors_of(states);
  if (factors.size() > 1)
    std::ranges::sort(factors, {},
                      [&](const Bdd& factor) { return layout.meaning(factor.top_variable()).variable; });
  Describer describer(layout, program, procedure);
  std::vector<std::string> conjuncts;
  conjuncts.reserve(factors.size());
  for (const Bdd& factor : factors) conjuncts.push_back(describer.text(factor, factors.size() == 1));
  return conjuncts;
}

}  // namespace predicant::boolean

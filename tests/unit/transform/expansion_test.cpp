// transform::expand_quantifiers against direct evaluation, over all the choices of the expanded program.
#include <gtest/gtest.h>

#include <random>

#include "ir/quantifier.h"
#include "ir/walk.h"
#include "support/program_writer.h"
#include "transform/expand_quantifiers.h"

namespace predicant {
namespace {

using namespace ir;

/// Every guard below confines its variables to less than this.
constexpr int horizon = 7;
constexpr Type small = Type::integer(2, true);

class RandomFormulas {
 public:
  RandomFormulas(unsigned seed, std::vector<Expr> inputs)
      : random_(seed), inputs_(inputs), terms_(std::move(inputs)) {}

  Expr formula(int depth) {
    if (depth == 0) return atom();
    switch (pick(8)) {
      case 0: return !formula(depth);
      case 1: return formula(depth - 1) && formula(depth - 1);
      case 2: return formula(depth - 1) || formula(depth - 1);
      case 3: return equal(formula(depth - 1), formula(depth - 1));
      case 4: return less(zero_or_one(formula(depth - 1)) + term(), term());
      default: return quantifier(depth);
    }
  }

  int pick(int count) { return static_cast<int>(random_() % count); }

 private:
  Expr term() { return terms_[pick(static_cast<int>(terms_.size()))] + number(pick(3) - 1); }
  Expr limit() { return inputs_[pick(2)] + number(pick(4) - 1); }

  Expr atom() {
    const Expr left = pick(3) == 0 ? remainder(term() * term(), number(3)) : term();
    return pick(2) == 0 ? equal(left, term()) : less(left, term());
  }

  Expr guard(std::vector<Expr>& variables) {
    const Expr k = variables.emplace_back(make_integer_symbol("k"));
    const auto between = [&](Expr value) {
      return less_equal(limit() - number(1), value) && less(value, limit());
    };
    switch (pick(5)) {
      case 0: return between(k * number(2));
      case 1: return between(k) || equal(k, limit());
      case 2: {
        const Expr other = variables.emplace_back(make_integer_symbol("l"));
        return less(limit() - number(3), k) && less(k, other) && less(other, limit());
      }
      default: return between(k);
    }
  }

  Expr quantifier(int depth) {
    std::vector<Expr> variables;
    const Expr range = guard(variables);
    terms_.insert(terms_.end(), variables.begin(), variables.end());
    const Expr body = formula(depth - 1);
    terms_.resize(terms_.size() - variables.size());
    return pick(2) == 0 ? for_all(variables, implies(range, body)) : !for_all(variables, !(range && body));
  }

  std::mt19937 random_;
  std::vector<Expr> inputs_, terms_;
};

/// For a formula without free variables.
Expr evaluate(Expr expr) {
  if (expr.is(Op::ForAll)) {
    for (int value = -horizon; value <= horizon; ++value)
      if (evaluate(instantiate(expr, number(value))).is_false()) return boolean(false);
    return boolean(true);
  }
  std::vector<Expr> operands;
  for (const Expr operand : expr.operands()) operands.push_back(evaluate(operand));
  return rebuild(expr, operands);
}

/// The violations that some run of a function without calls reaches.
std::set<Fault> reachable_faults(const Program& program) {
  using State = std::pair<LocationId, std::map<Expr, Expr>>;
  std::set<Fault> faults;
  std::set<State> seen;
  for (std::vector<State> pending(1); !pending.empty();) {
    const State state = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(state).second) continue;
    Rewriter value_of;
    for (const auto& [variable, value] : state.second) value_of.replace(variable, value);
    const Location& location = program.at({0, state.first});
    if (location.violation) faults.insert(location.violation->fault);
    for (const Edge& edge : location.edges) {
      const auto go_on = [&](Expr variable, Expr value) {
        EXPECT_TRUE(fits(value, variable.type()).is_true());
        pending.emplace_back(edge.target, state.second).second[variable] = value;
      };
      if (const auto* assign = std::get_if<Assign>(&edge.statement)) {
        go_on(assign->target, value_of(assign->value));
      } else if (const auto* havoc = std::get_if<Havoc>(&edge.statement)) {
        for (int value = -horizon; value <= horizon; ++value)
          if (fits(number(value), havoc->target.type()).is_true()) go_on(havoc->target, number(value));
      } else if (const auto* assume = std::get_if<Assume>(&edge.statement);
                 assume == nullptr || value_of(assume->condition).is_true()) {
        pending.emplace_back(edge.target, state.second);
      }
    }
  }
  return faults;
}

enum class Use : uint8_t { Check, Assumption, Value };

/// Adds statements that reach the error just if the formula holds.
void fail_if_holds(testing::ProgramWriter& writer, Expr formula, Use use) {
  if (use == Use::Assumption) writer.add(Assume{formula, Assume::Kind::User});
  const Expr flag = writer.global("flag", small);
  if (use == Use::Value) writer.add(Assign{flag, zero_or_one(formula)});
  const Expr fails = use == Use::Check ? formula : use == Use::Value ? nonzero(flag) : boolean(true);
  Function& function = writer.program.functions[0];
  const LocationId branch = writer.add(Assume{!fails}).location;
  const LocationId error = function.add_location();
  function.locations[error].violation =
      std::make_shared<const Violation>(Violation{.fault = Fault::BrokenContract});
  function.add_edge(branch, error, Assume{fails});
}

TEST(Expansion, AgreesWithDirectEvaluation) {
  std::array<int, 2> outcomes{};
  for (unsigned seed = 0; seed < 600; ++seed) {
    testing::ProgramWriter writer;
    const std::vector inputs{writer.global("a", small), writer.global("b", small)};
    RandomFormulas random(seed, inputs);
    const Expr formula = random.formula(2);
    Rewriter closed;
    for (const Expr input : inputs) {
      const Expr value = number(random.pick(4) - 2);
      writer.add(Assign{input, value});
      closed.replace(input, value);
    }
    fail_if_holds(writer, formula, static_cast<Use>(seed % 3));
    const Program expanded = transform::expand_quantifiers(writer.program);
    ASSERT_FALSE(transform::has_quantifiers(expanded)) << "seed " << seed;
    const bool holds = evaluate(closed(formula)).is_true();
    EXPECT_EQ(reachable_faults(expanded), holds ? std::set{Fault::BrokenContract} : std::set<Fault>())
        << "seed " << seed;
    if (is_quantified(formula)) ++outcomes[holds ? 1 : 0];
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 100);
}

TEST(Expansion, NeverDecidesAQuantifierWithoutARange) {
  for (const Use use : {Use::Check, Use::Assumption, Use::Value}) {
    testing::ProgramWriter writer;
    const Expr k = make_integer_symbol("k");
    fail_if_holds(writer, exists(k, less(number(Integer::power_of_two(200)), k)), use);
    EXPECT_EQ(reachable_faults(transform::expand_quantifiers(writer.program)), std::set{Fault::Unsupported});
  }
}

}  // namespace
}  // namespace predicant

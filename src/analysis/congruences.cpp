#include "analysis/congruences.h"

namespace predicant::analysis {

using namespace ir;

namespace {

constexpr unsigned max_depth = 40;

Congruence reduced(const Integer& remainder, const Integer& modulus) {
  return {modulus.is_zero() ? remainder : floor_mod(remainder, abs(modulus)), abs(modulus)};
}

Congruence join(const Congruence& a, const Congruence& b) {
  return reduced(a.remainder, gcd(gcd(a.modulus, b.modulus), a.remainder - b.remainder));
}

Congruence product(const Congruence& a, const Congruence& b) {
  return reduced(a.remainder * b.remainder,
                 gcd(a.modulus * b.modulus, gcd(a.modulus * b.remainder, b.modulus * a.remainder)));
}

}  // namespace

Congruences::Congruences(const Program& program) {
  for (const Function& function : program.functions) {
    if (function.object != 0)
      for (Expr parameter : function.parameters) definitions_[parameter].emplace_back();
    for (const Location& location : function.locations)
      for (const Edge& edge : location.edges) record(program, edge.statement);
  }
}

void Congruences::record(const Program& program, const Statement& statement) {
  const auto define = [&](Expr variable, Expr value) {
    if (variable && variable.variable().owner != no_function) definitions_[variable].push_back(value);
  };
  std::visit(Overloaded{
                 [&](const Assign& assign) { define(assign.target, assign.value); },
                 [&](const Call& call) {
                   const Function& callee = program.functions[call.callee];
                   for (size_t i = 0; i < call.arguments.size(); ++i)
                     define(callee.parameters[i], call.arguments[i]);
                   define(call.result, callee.result);
                 },
                 [&](const IndirectCall& call) { define(call.result, {}); },
                 [&](const auto& other) {
                   if constexpr (requires { other.target; }) define(other.target, {});
                 },
             },
             statement);
}

std::span<const Expr> Congruences::definitions(Expr variable) const {
  const auto found = definitions_.find(variable);
  return found == definitions_.end() ? std::span<const Expr>() : found->second;
}

Congruence Congruences::find(Expr value, unsigned depth) const {
  if (!value || depth > max_depth) return {};
  if (value.is_constant()) return {value.value(), 0};
  // The entry is "unknown" while it is being derived, which ends cycles.
  if (const auto [entry, is_new] = known_.try_emplace(value); !is_new) return entry->second;
  Congruence result = derive(value, depth + 1);
  return known_[value] = result;
}

Congruence Congruences::derive(Expr value, unsigned depth) const {
  switch (value.op()) {
    case Op::Variable: {
      const std::span<const Expr> values = definitions(value);
      if (values.empty()) return {};
      Congruence result = find(values[0], depth);
      for (size_t i = 1; i < values.size() && result.modulus != 1; ++i)
        result = join(result, find(values[i], depth));
      return result;
    }
    case Op::Sum: {
      Congruence sum{value.value(), 0};
      for (size_t i = 0; i < value.operands().size(); ++i) {
        const Congruence term = product({value.coefficients()[i], 0}, find(value[i], depth));
        sum = reduced(sum.remainder + term.remainder, gcd(sum.modulus, term.modulus));
      }
      return sum;
    }
    case Op::Old: return find(value[0], depth);
    case Op::Multiply: return product(find(value[0], depth), find(value[1], depth));
    case Op::Ite: return join(find(value[1], depth), find(value[2], depth));
    case Op::Wrap: {
      const Congruence inner = find(value[0], depth);
      const Type type = value.type();
      if (inner.is_constant()) return {inner.remainder.wrapped(type.bits, type.is_signed), 0};
      return reduced(inner.remainder, gcd(inner.modulus, Integer::power_of_two(type.bits)));
    }
    default: return {};
  }
}

}  // namespace predicant::analysis

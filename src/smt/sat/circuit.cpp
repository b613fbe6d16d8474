// Beside constant folding, the rules here look one gate deep. That is enough to make a carry chain stand
// still where both operands repeat their sign bits, which is most of a pointer.
#include "smt/sat/circuit.h"

#include <algorithm>
#include <bit>

namespace predicant::smt {
namespace {

using Kind = Gate::Kind;

void sort(Bit& a, Bit& b, Bit& c) {
  if (a > b) std::swap(a, b);
  if (b > c) std::swap(b, c);
  if (a > b) std::swap(a, b);
}

Bit positive(Bit bit) {
  return {bit.gate(), false};
}

bool reads(const Gate& conjunction, Bit bit) {
  return conjunction.inputs[0].gate() == bit.gate() || conjunction.inputs[1].gate() == bit.gate();
}

}  // namespace

Bit Circuit::input() {
  gates_.emplace_back();
  return {static_cast<uint32_t>(gates_.size() - 1), false};
}

Bit Circuit::both(Bit a, Bit b) {
  if (a > b) std::swap(a, b);
  if (a == false_bit || a == !b) return false_bit;
  if (a == true_bit || a == b) return b;
  if (gate_of(b).kind == Kind::And && reads(gate_of(b), a)) return both_related(a, b);
  return intern(Kind::And, a, b);
}

/// `a && conjunction`, where the latter is an And, negated or not, that reads the gate of `a`.
Bit Circuit::both_related(Bit a, Bit conjunction) {
  auto [related, other, unused] = gate_of(conjunction).inputs;
  if (related.gate() != a.gate()) std::swap(related, other);
  if (!conjunction.is_negated()) return related == a ? conjunction : false_bit;
  return related == a ? both(a, !other) : a;
}

Bit Circuit::differ(Bit a, Bit b) {
  if (a > b) std::swap(a, b);
  const bool flip = a.is_negated() != b.is_negated();
  if (a.gate() == b.gate()) return Bit::constant(flip);
  if (a.is_constant()) return positive(b).negated_if(flip);
  if (const Gate& inner = gate_of(b);
      inner.kind == Kind::Xor && inner.inputs[2] == false_bit && reads(inner, a)) {
    return inner.inputs[inner.inputs[0] == positive(a) ? 1 : 0].negated_if(flip);
  }
  return intern(Kind::Xor, positive(a), positive(b)).negated_if(flip);
}

Bit Circuit::parity(Bit a, Bit b, Bit c) {
  sort(a, b, c);
  if (a.is_constant() || b.gate() == c.gate()) return differ(a, differ(b, c));
  if (a.gate() == b.gate()) return differ(differ(a, b), c);
  const bool flip = (a.is_negated() != b.is_negated()) != c.is_negated();
  return intern(Kind::Xor, positive(a), positive(b), positive(c)).negated_if(flip);
}

Bit Circuit::majority(Bit a, Bit b, Bit c) {
  sort(a, b, c);
  if (a.gate() == b.gate()) return a == b ? a : c;
  if (b.gate() == c.gate()) return b == c ? b : a;
  if (a.is_constant()) return a == true_bit ? either(b, c) : both(b, c);
  if (is_majority_of(c, a, b)) return c;
  const bool flip = a.is_negated();
  return intern(Kind::Majority, a.negated_if(flip), b.negated_if(flip), c.negated_if(flip)).negated_if(flip);
}

/// Whether `bit` is the majority of `a`, `b` and some third bit.
bool Circuit::is_majority_of(Bit bit, Bit a, Bit b) const {
  const Gate& gate = gate_of(bit);
  const auto has = [&](Bit input) {
    return std::ranges::count(gate.inputs, input.negated_if(bit.is_negated())) > 0;
  };
  return gate.kind == Kind::Majority && has(a) && has(b);
}

Bit Circuit::ite(Bit condition, Bit then, Bit otherwise) {
  if (condition.is_constant()) return condition == true_bit ? then : otherwise;
  if (then == otherwise) return then;
  if (condition.is_negated()) return ite(!condition, otherwise, then);
  then = assuming(condition, then);
  otherwise = assuming(!condition, otherwise);
  if (then.gate() == otherwise.gate()) return then == otherwise ? then : differ(condition, otherwise);
  if (then.is_constant())
    return then == true_bit ? either(condition, otherwise) : both(!condition, otherwise);
  if (otherwise.is_constant())
    return otherwise == true_bit ? either(!condition, then) : both(condition, then);
  const bool flip = then.is_negated();
  return intern(Kind::Ite, condition, then.negated_if(flip), otherwise.negated_if(flip)).negated_if(flip);
}

/// Something no larger than `bit` that equals it where the condition holds.
Bit Circuit::assuming(Bit condition, Bit bit) const {
  if (bit.gate() == condition.gate()) return Bit::constant(bit == condition);
  const Gate& gate = gate_of(bit);
  if (gate.kind != Kind::Ite || gate.inputs[0].gate() != condition.gate()) return bit;
  return gate.inputs[condition.is_negated() ? 2 : 1].negated_if(bit.is_negated());
}

Bit Circuit::intern(Kind kind, Bit a, Bit b, Bit c) {
  if (gates_.size() * 2 > table_.size()) grow_table();
  const Gate gate{.kind = kind, .inputs = {a, b, c}};
  uint32_t& slot = slot_of(gate);
  if (slot == 0) {
    slot = static_cast<uint32_t>(gates_.size());
    gates_.push_back(gate);
    for (const Bit input : gate.inputs) {
      if (uint8_t& users = gates_[input.gate()].users; users < 2) ++users;
    }
  }
  return {slot, false};
}

uint32_t& Circuit::slot_of(const Gate& gate) {
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  auto hash = static_cast<uint64_t>(gate.kind);
  for (const Bit input : gate.inputs) hash = (hash + input.code()) * golden_ratio;
  for (size_t place = hash >> 32;; ++place) {
    uint32_t& slot = table_[place & (table_.size() - 1)];
    if (slot == 0 || (gates_[slot].kind == gate.kind && gates_[slot].inputs == gate.inputs)) return slot;
  }
}

void Circuit::grow_table() {
  table_.assign(std::bit_ceil(gates_.size() * 3 + 256), 0);
  for (uint32_t index = 1; index < gates_.size(); ++index) {
    if (gates_[index].kind != Kind::Input) slot_of(gates_[index]) = index;
  }
}

}  // namespace predicant::smt

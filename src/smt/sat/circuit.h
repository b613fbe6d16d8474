// Boolean circuits. Gates are simplified and hashed as they are made, so equal structure is one gate, and a
// gate that nothing uses costs the SAT solver nothing (see cnf.h).
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace predicant::smt {

/// The output of a gate, or its negation. Gate 0 is the constant false.
class Bit {
 public:
  constexpr Bit() = default;
  constexpr Bit(uint32_t gate, bool negated) : code_(gate * 2 + (negated ? 1 : 0)) {}
  static constexpr Bit constant(bool value) { return {0, value}; }

  uint32_t gate() const { return code_ / 2; }
  uint32_t code() const { return code_; }
  bool is_negated() const { return code_ % 2 == 1; }
  bool is_constant() const { return gate() == 0; }
  Bit negated_if(bool flip) const { return {gate(), is_negated() != flip}; }
  Bit operator!() const { return negated_if(true); }
  auto operator<=>(const Bit&) const = default;

 private:
  uint32_t code_ = 0;
};

constexpr Bit false_bit = Bit::constant(false);
constexpr Bit true_bit = Bit::constant(true);

struct Gate {
  /// Xor and Majority are the two halves of a full adder, so Xor has two inputs or three.
  enum class Kind : uint8_t { Input, And, Xor, Ite, Majority };

  Kind kind = Kind::Input;
  uint8_t users = 0;          ///< The gates that read this one, counted up to two.
  std::array<Bit, 3> inputs;  ///< Padded with false_bit.
};

class Circuit {
 public:
  Bit input();
  Bit both(Bit a, Bit b);
  Bit either(Bit a, Bit b) { return !both(!a, !b); }
  Bit differ(Bit a, Bit b);
  Bit parity(Bit a, Bit b, Bit c);
  Bit majority(Bit a, Bit b, Bit c);
  Bit ite(Bit condition, Bit then, Bit otherwise);

  size_t size() const { return gates_.size(); }
  const Gate& gate_of(Bit bit) const { return gates_[bit.gate()]; }

 private:
  Bit both_related(Bit a, Bit conjunction);
  bool is_majority_of(Bit bit, Bit a, Bit b) const;
  Bit assuming(Bit condition, Bit bit) const;
  Bit intern(Gate::Kind kind, Bit a, Bit b, Bit c = false_bit);
  uint32_t& slot_of(const Gate& gate);
  void grow_table();

  std::vector<Gate> gates_{Gate{}};
  std::vector<uint32_t> table_;  // open addressing over gates_; 0 marks a free slot
};

}  // namespace predicant::smt

// Integer arithmetic as circuits. A result is as wide as its value needs, unless the caller asks for fewer
// bits. The gates of a low bit do not depend on how many bits were asked for, so an exact product and its
// wrapped value share them.
#pragma once

#include <algorithm>
#include <climits>
#include <vector>

#include "ir/integer.h"
#include "smt/sat/circuit.h"

namespace predicant::smt {

/// An integer in two's complement, lowest bit first. The last bit is the sign, and repeats for ever.
class Word {
 public:
  /// Zero.
  Word() : bits_{false_bit} {}
  static Word of_signed(std::vector<Bit> bits);
  static Word of_unsigned(std::vector<Bit> bits);
  static Word of_bit(Bit bit) { return of_unsigned({bit}); }
  static Word constant(const ir::Integer& value);

  /// With the sign.
  unsigned size() const { return static_cast<unsigned>(bits_.size()); }
  Bit sign() const { return bits_.back(); }
  Bit operator[](unsigned index) const { return bits_[std::min(index, size() - 1)]; }
  bool is_constant() const { return std::ranges::all_of(bits_, &Bit::is_constant); }

  std::vector<Bit> bits(unsigned low, unsigned count) const;
  /// Bits [low, low + count) as an unsigned number.
  Word field(unsigned low, unsigned count) const { return of_unsigned(bits(low, count)); }
  Word operator~() const;
  Word operator<<(unsigned count) const;
  /// Rounds down.
  Word operator>>(unsigned count) const {
    return of_signed(bits(count, size() - std::min(count, size() - 1)));
  }

  /// The number that this is when each bit has the value `truth(bit)`.
  template <typename Truth>
  ir::Integer value(const Truth& truth) const {
    ir::Integer result = truth(sign()) ? -1 : 0;
    for (unsigned end = size() - 1; end > 0;) {
      const unsigned count = std::min(end, 64U);
      uint64_t chunk = 0;
      for (unsigned i = 0; i < count; ++i) chunk = chunk * 2 + (truth(bits_[--end]) ? 1 : 0);
      result = (result << count) + chunk;
    }
    return result;
  }

 private:
  explicit Word(std::vector<Bit> bits) : bits_(std::move(bits)) {}

  std::vector<Bit> bits_;
};

/// Where a function takes `limit`, only that many low bits of its result are right.
class Words {
 public:
  static constexpr unsigned exact = UINT_MAX;

  struct Division {
    Word quotient, remainder;
  };

  explicit Words(Circuit& circuit) : circuit_(circuit) {}

  Word ite(Bit condition, const Word& then, const Word& otherwise);
  /// Applies `gate`, a member of Circuit, to each pair of bits.
  Word bitwise(Bit (Circuit::*gate)(Bit, Bit), const Word& a, const Word& b);
  Word invert_if(Bit condition, const Word& a);
  Word zero_unless(Bit condition, const Word& a) { return ite(condition, a, Word()); }

  Bit equal(const Word& a, const Word& b);
  Bit less(const Word& a, const Word& b);
  Bit nonzero(const Word& a) { return !equal(a, Word()); }

  Word add(const Word& a, const Word& b, Bit carry = false_bit, unsigned limit = exact);
  Word subtract(const Word& a, const Word& b, unsigned limit = exact) { return add(a, ~b, true_bit, limit); }
  Word negate_if(Bit condition, const Word& a) { return add(invert_if(condition, a), Word(), condition); }
  Word magnitude(const Word& a);
  /// `sum + factor * a`.
  Word add_multiple(Word sum, const ir::Integer& factor, const Word& a, unsigned limit);
  Word multiply(const Word& a, const Word& b, unsigned limit = exact);
  /// For `a >= 0` and `b > 0`.
  Division divide_unsigned(const Word& a, const Word& b);
  /// As ir::Op::Divide and ir::Op::Remainder.
  Division divide(const Word& a, const Word& b);
  /// For `b > 0`. The quotient is rounded down.
  Division floor_divide(const Word& a, const Word& b);

  /// For counts that are never negative.
  Word shift_left(Word a, const Word& count, unsigned limit);
  Word shift_right(Word a, const Word& count);

 private:
  Circuit& circuit_;
};

}  // namespace predicant::smt

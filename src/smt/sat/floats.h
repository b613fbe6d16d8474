// IEEE 754 as circuits, with the meaning of the Float operators in ir/expr.h.
#pragma once

#include "ir/floating.h"
#include "smt/sat/words.h"

namespace predicant::smt {

/// The floats of one width. Operands and results are bit patterns.
class FloatCircuits {
 public:
  FloatCircuits(Circuit& circuit, unsigned bits);

  Word add(const Word& a, const Word& b);
  Word multiply(const Word& a, const Word& b);
  Word divide(const Word& a, const Word& b);
  Word sqrt(const Word& a);
  Word round(const Word& a, ir::Rounding rounding);
  Bit less(const Word& a, const Word& b);
  Bit equal(const Word& a, const Word& b);
  Word from_float(const Word& a, unsigned from_bits);
  Word from_integer(const Word& a);
  Word to_integer(const Word& a, unsigned magnitude_bits);

 private:
  /// The magnitude `significand * 2^(exponent - width + 1)`, scaled so that the least normal float has the
  /// exponent 0. The significand is an unsigned number of `width` bits, whose top bit need not be set.
  struct Scaled {
    Word significand;
    unsigned width;
    Word exponent;
  };
  struct Special {
    Bit nan, infinite, zero;
  };

  Bit sign(const Word& a) const { return a[bits_ - 1]; }
  Word magnitude(const Word& a) const { return a.field(0, bits_ - 1); }
  Word exponent_field(const Word& a) const { return a.field(fraction_bits_, exponent_bits_); }
  Word with_sign(Bit negative, const Word& magnitude) const;
  Word infinity() const { return Word::constant(2 * bias_ + 1) << fraction_bits_; }
  Word plus(const Word& a, int constant) { return words_.add(a, Word::constant(constant)); }

  Special classify(const Word& a);
  Scaled unpack(const Word& a);
  Scaled normalised(const Word& a);
  Scaled shift_out_zeros(Scaled a, unsigned most, bool stop_at_subnormal);
  Word shift_right_sticky(Word a, const Word& count);
  Word with_sticky(const Word& a, Bit sticky);
  Word nearest(Scaled a, unsigned most_leading_zeros);
  Word result(Bit negative, const Word& magnitude, Bit nan, Bit infinite);
  Bit rounds_away(ir::Rounding rounding, Bit negative, Bit odd, Bit half, Bit below_half);

  Circuit& gates_;
  Words words_;
  unsigned bits_;
  unsigned exponent_bits_;
  unsigned fraction_bits_;
  unsigned precision_;
  int bias_;
};

}  // namespace predicant::smt

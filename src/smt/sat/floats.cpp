// Each arithmetic operator computes an exact significand, or one whose last bit (the sticky bit) records
// whether anything was lost below it, and hands it to one rounder, nearest(). NaNs and infinities override
// the result afterwards.
#include "smt/sat/floats.h"

#include <bit>

namespace predicant::smt {

FloatCircuits::FloatCircuits(Circuit& circuit, unsigned bits)
    : gates_(circuit),
      words_(circuit),
      bits_(bits),
      exponent_bits_(ir::FloatFormat::of_width(bits).exponent_bits),
      fraction_bits_(ir::FloatFormat::of_width(bits).fraction_bits),
      precision_(fraction_bits_ + 1),
      bias_((1 << (exponent_bits_ - 1)) - 1) {}

Word FloatCircuits::with_sign(Bit negative, const Word& magnitude) const {
  std::vector<Bit> bits = magnitude.bits(0, bits_ - 1);
  bits.push_back(negative);
  return Word::of_unsigned(std::move(bits));
}

FloatCircuits::Special FloatCircuits::classify(const Word& a) {
  const Bit not_finite = words_.equal(exponent_field(a), Word::constant(2 * bias_ + 1));
  const Bit has_fraction = words_.nonzero(a.field(0, fraction_bits_));
  return {.nan = gates_.both(not_finite, has_fraction),
          .infinite = gates_.both(not_finite, !has_fraction),
          .zero = gates_.both(!words_.nonzero(exponent_field(a)), !has_fraction)};
}

FloatCircuits::Scaled FloatCircuits::unpack(const Word& a) {
  const Bit normal = words_.nonzero(exponent_field(a));
  std::vector<Bit> significand = a.bits(0, fraction_bits_);
  significand.push_back(normal);
  return {Word::of_unsigned(std::move(significand)), precision_,
          words_.subtract(exponent_field(a), Word::of_bit(normal)).field(0, exponent_bits_)};
}

/// With the top bit of the significand set, which makes the result meaningless for a zero.
FloatCircuits::Scaled FloatCircuits::normalised(const Word& a) {
  Scaled scaled = shift_out_zeros(unpack(a), fraction_bits_, false);
  scaled.significand =
      words_.bitwise(&Circuit::either, scaled.significand, Word::constant(1) << fraction_bits_);
  return scaled;
}

/// Removes up to `most` leading zeros, by halving steps. With `stop_at_subnormal` the exponent, which must
/// not be negative, stays so.
FloatCircuits::Scaled FloatCircuits::shift_out_zeros(Scaled a, unsigned most, bool stop_at_subnormal) {
  for (unsigned stage = std::bit_width(std::min(most, a.width - 1)); stage-- > 0;) {
    const unsigned step = 1U << stage;
    Bit shifts = !words_.nonzero(a.significand >> (a.width - step));
    if (stop_at_subnormal) shifts = gates_.both(shifts, words_.nonzero(a.exponent >> stage));
    a.significand = words_.ite(shifts, (a.significand << step).field(0, a.width), a.significand);
    const Word lowered = words_.subtract(a.exponent, Word::of_bit(shifts) << stage);
    a.exponent = stop_at_subnormal ? lowered.field(0, a.exponent.size() - 1) : lowered;
  }
  return a;
}

Word FloatCircuits::with_sticky(const Word& a, Bit sticky) {
  return words_.bitwise(&Circuit::either, a, Word::of_bit(sticky));
}

Word FloatCircuits::shift_right_sticky(Word a, const Word& count) {
  Bit sticky = false_bit;
  const auto shift_if = [&](Bit shifts, unsigned step) {
    sticky = gates_.either(sticky, gates_.both(shifts, words_.nonzero(a.field(0, step))));
    a = words_.ite(shifts, a >> step, a);
  };
  const unsigned stages = std::bit_width(a.size() - 1);
  const Bit shifts_all_out = words_.nonzero(count >> stages);
  for (unsigned stage = 0; stage < stages; ++stage)
    shift_if(gates_.either(count[stage], shifts_all_out), 1U << stage);
  return with_sticky(a, sticky);
}

/// The magnitude of the nearest float. A sticky bit must stay below the rounding bit when the leading zeros
/// go.
Word FloatCircuits::nearest(Scaled a, unsigned most_leading_zeros) {
  const Bit underflows = a.exponent.sign();
  const Word deficit =
      words_.zero_unless(underflows, words_.subtract(Word(), a.exponent)).field(0, a.exponent.size());
  a.exponent = words_.zero_unless(!underflows, a.exponent);
  a = shift_out_zeros(a, most_leading_zeros, true);

  const unsigned kept = precision_ + 2;
  Word significand = a.width <= kept ? a.significand << (kept - a.width)
                                     : with_sticky(a.significand >> (a.width - kept),
                                                   words_.nonzero(a.significand.field(0, a.width - kept)));
  significand = shift_right_sticky(significand, deficit);

  const Word field = words_.zero_unless(significand[kept - 1], plus(a.exponent, 1));
  const Word truncated = words_.bitwise(&Circuit::either, field.field(0, exponent_bits_) << fraction_bits_,
                                        significand.field(2, fraction_bits_));
  const Bit up =
      rounds_away(ir::Rounding::NearestEven, false_bit, significand[2], significand[1], significand[0]);
  // A carry out of the fraction raises the exponent, from the largest float to infinity.
  const Word rounded = words_.add(truncated, Word(), up);
  return words_.ite(words_.less(Word::constant(2 * bias_), field), infinity(), magnitude(rounded));
}

Bit FloatCircuits::rounds_away(ir::Rounding rounding, Bit negative, Bit odd, Bit half, Bit below_half) {
  switch (rounding) {
    case ir::Rounding::NearestEven: return gates_.both(half, gates_.either(odd, below_half));
    case ir::Rounding::NearestAway: return half;
    case ir::Rounding::Up: return gates_.both(!negative, gates_.either(half, below_half));
    case ir::Rounding::Down: return gates_.both(negative, gates_.either(half, below_half));
    case ir::Rounding::TowardZero: break;
  }
  return false_bit;
}

Word FloatCircuits::result(Bit negative, const Word& magnitude, Bit nan, Bit infinite) {
  const Word special =
      words_.bitwise(&Circuit::either, infinity(), Word::of_bit(nan) << (fraction_bits_ - 1));
  return with_sign(gates_.both(negative, !nan), words_.ite(gates_.either(nan, infinite), special, magnitude));
}

Word FloatCircuits::add(const Word& a, const Word& b) {
  constexpr unsigned guard_bits = 3;
  const Bit swaps = words_.less(magnitude(a), magnitude(b));
  const Scaled large = unpack(words_.ite(swaps, magnitude(b), magnitude(a)));
  const Scaled small = unpack(words_.ite(swaps, magnitude(a), magnitude(b)));
  const Word distance = words_.subtract(large.exponent, small.exponent).field(0, exponent_bits_);
  const Word aligned = shift_right_sticky(small.significand << guard_bits, distance);
  const Bit subtracts = gates_.differ(sign(a), sign(b));
  const unsigned width = precision_ + guard_bits + 1;
  const Word sum =
      words_.add(large.significand << guard_bits, words_.invert_if(subtracts, aligned), subtracts)
          .field(0, width);

  const Special x = classify(a);
  const Special y = classify(b);
  const Bit cancels = gates_.both(subtracts, words_.equal(magnitude(a), magnitude(b)));
  const Bit nan = gates_.either(gates_.either(x.nan, y.nan), gates_.both(cancels, x.infinite));
  return result(gates_.both(!cancels, gates_.ite(swaps, sign(b), sign(a))),
                nearest({sum, width, plus(large.exponent, 1)}, width), nan,
                gates_.either(x.infinite, y.infinite));
}

Word FloatCircuits::multiply(const Word& a, const Word& b) {
  const Scaled left = unpack(a);
  const Scaled right = unpack(b);
  const Scaled product{words_.multiply(left.significand, right.significand).field(0, 2 * precision_),
                       2 * precision_, plus(words_.add(left.exponent, right.exponent), 2 - bias_)};
  const Special x = classify(a);
  const Special y = classify(b);
  const Bit infinite = gates_.either(x.infinite, y.infinite);
  const Bit nan =
      gates_.either(gates_.either(x.nan, y.nan), gates_.both(infinite, gates_.either(x.zero, y.zero)));
  // Two subnormals would have more leading zeros, but their product underflows.
  return result(gates_.differ(sign(a), sign(b)), nearest(product, precision_), nan, infinite);
}

Word FloatCircuits::divide(const Word& a, const Word& b) {
  const Scaled dividend = normalised(a);
  const Scaled divisor = normalised(b);
  const auto [quotient, remainder] =
      words_.divide_unsigned(dividend.significand << (precision_ + 1), divisor.significand);
  const Scaled ratio{with_sticky(quotient.field(0, precision_ + 2) << 1, words_.nonzero(remainder)),
                     precision_ + 3, plus(words_.subtract(dividend.exponent, divisor.exponent), bias_ - 1)};
  const Special x = classify(a);
  const Special y = classify(b);
  const Bit undefined = gates_.either(gates_.both(x.zero, y.zero), gates_.both(x.infinite, y.infinite));
  return result(gates_.differ(sign(a), sign(b)),
                words_.zero_unless(!gates_.either(x.zero, y.infinite), nearest(ratio, 1)),
                gates_.either(gates_.either(x.nan, y.nan), undefined), gates_.either(x.infinite, y.zero));
}

/// Finds one bit of the root for each two of the radicand, as long division does.
Word FloatCircuits::sqrt(const Word& a) {
  const Scaled scaled = normalised(a);
  const Word unbiased = plus(scaled.exponent, 1 - bias_);
  const Word radicand = words_.ite(unbiased[0], scaled.significand << 1, scaled.significand)
                        << (precision_ + 1);
  Word root;
  Word remainder;
  for (unsigned place = precision_ + 1; place-- > 0;) {
    const Word partial = words_.add(remainder << 2, radicand.field(2 * place, 2));
    const Word reduced = words_.subtract(partial, plus(root << 2, 1));
    root = with_sticky(root << 1, !reduced.sign());
    remainder = words_.ite(reduced.sign(), partial, reduced).field(0, root.size());
  }
  const Scaled exact{with_sticky(root << 1, words_.nonzero(remainder)), precision_ + 2,
                     plus(unbiased >> 1, bias_ - 1).field(0, exponent_bits_)};
  const Special x = classify(a);
  return result(sign(a), words_.zero_unless(!x.zero, nearest(exact, 0)),
                gates_.either(x.nan, gates_.both(sign(a), !x.zero)), x.infinite);
}

Word FloatCircuits::round(const Word& a, ir::Rounding rounding) {
  const Word unbiased = plus(exponent_field(a), -bias_);
  const auto any_of = [&](const Word& word, const Word& mask) {
    return words_.nonzero(words_.bitwise(&Circuit::both, word, mask));
  };

  // From 1 upwards, the bits after the point are cleared, or set and then carried into the integer part.
  const Word after_point =
      words_.shift_right((Word::constant(-1)).field(0, fraction_bits_), unbiased.field(0, exponent_bits_));
  const Word below_half = after_point >> 1;
  const Word half = words_.bitwise(&Circuit::differ, after_point, below_half);
  const Word significand = unpack(a).significand;
  const Bit away = rounds_away(rounding, sign(a), any_of(significand, half << 1), any_of(significand, half),
                               any_of(significand, below_half));
  const Word large = words_.add(words_.ite(away, words_.bitwise(&Circuit::either, magnitude(a), after_point),
                                           words_.bitwise(&Circuit::both, magnitude(a), ~after_point)),
                                Word(), away);

  // Below 1, the result is 0 or 1.
  const Special x = classify(a);
  const Bit has_half = words_.equal(unbiased, Word::constant(-1));
  const Bit has_less = gates_.ite(has_half, words_.nonzero(a.field(0, fraction_bits_)), !x.zero);
  const Word small = words_.zero_unless(rounds_away(rounding, sign(a), false_bit, has_half, has_less),
                                        Word::constant(bias_) << fraction_bits_);
  return result(sign(a), words_.ite(unbiased.sign(), small, large), x.nan, false_bit);
}

Bit FloatCircuits::less(const Word& a, const Word& b) {
  const Special x = classify(a);
  const Special y = classify(b);
  const Bit if_negative = gates_.either(!sign(b), words_.less(magnitude(b), magnitude(a)));
  const Bit if_positive = gates_.both(!sign(b), words_.less(magnitude(a), magnitude(b)));
  const Bit unordered = gates_.either(gates_.either(x.nan, y.nan), gates_.both(x.zero, y.zero));
  return gates_.both(!unordered, gates_.ite(sign(a), if_negative, if_positive));
}

Bit FloatCircuits::equal(const Word& a, const Word& b) {
  const Special x = classify(a);
  const Special y = classify(b);
  const Bit identical =
      gates_.both(words_.equal(magnitude(a), magnitude(b)), !gates_.differ(sign(a), sign(b)));
  return gates_.both(!gates_.either(x.nan, y.nan), gates_.either(identical, gates_.both(x.zero, y.zero)));
}

Word FloatCircuits::from_float(const Word& a, unsigned from_bits) {
  FloatCircuits source(gates_, from_bits);
  Scaled scaled = source.unpack(a);
  scaled.exponent = plus(scaled.exponent, bias_ - source.bias_);
  const Special x = source.classify(a);
  // Only a subnormal has leading zeros, and it underflows in a narrower format.
  return result(source.sign(a), nearest(scaled, from_bits < bits_ ? source.fraction_bits_ : 0), x.nan,
                x.infinite);
}

Word FloatCircuits::from_integer(const Word& a) {
  const Word size = words_.magnitude(a);
  const unsigned width = std::max(size.size() - 1, 1U);
  return with_sign(a.sign(), nearest({size, width, Word::constant(bias_ + width - 2)}, width));
}

Word FloatCircuits::to_integer(const Word& a, unsigned magnitude_bits) {
  // With the hidden bit at the top of the result, a shift to the right gives every float that is in range.
  const Word at_top = (unpack(a).significand << magnitude_bits) >> precision_;
  const Word distance = words_.subtract(Word::constant(bias_ + magnitude_bits - 1), exponent_field(a));
  const Special x = classify(a);
  const Bit out_of_range = gates_.either(distance.sign(), gates_.either(x.nan, x.infinite));
  const Word size = words_.shift_right(at_top, distance.field(0, distance.size() - 1));
  return words_.negate_if(sign(a), words_.zero_unless(!out_of_range, size));
}

}  // namespace predicant::smt

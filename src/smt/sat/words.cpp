#include "smt/sat/words.h"

namespace predicant::smt {
namespace {

using ir::Integer;

/// A number as a sum of signed powers of two.
struct Digit {
  unsigned place;
  bool negative;
};

/// The non-adjacent form, which has the fewest digits, or plain binary if that has no more.
std::vector<Digit> signed_digits(const Integer& number) {
  std::vector<Digit> shortest;
  std::vector<Digit> binary;
  Integer rest = abs(number);
  for (unsigned place = 0; place < rest.bit_length(); ++place) {
    if (rest.bit(place)) binary.push_back({place, number < 0});
  }
  for (unsigned place = 0; !rest.is_zero(); ++place, rest = rest >> 1) {
    if (!rest.bit(0)) continue;
    const bool borrows = rest.bit(1);
    shortest.push_back({place, borrows != (number < 0)});
    rest += borrows ? 1 : -1;
  }
  return shortest.size() < binary.size() ? shortest : binary;
}

Integer constant_value(const Word& word) {
  return word.value([](Bit bit) { return bit == true_bit; });
}

}  // namespace

Word Word::of_signed(std::vector<Bit> bits) {
  while (bits.size() > 1 && bits.back() == bits[bits.size() - 2]) bits.pop_back();
  return Word(std::move(bits));
}

Word Word::of_unsigned(std::vector<Bit> bits) {
  bits.push_back(false_bit);
  return of_signed(std::move(bits));
}

Word Word::constant(const Integer& value) {
  std::vector<Bit> bits(value.bit_length() + 1);
  for (unsigned i = 0; i < bits.size(); ++i) bits[i] = Bit::constant(value.bit(i));
  return Word(std::move(bits));
}

std::vector<Bit> Word::bits(unsigned low, unsigned count) const {
  std::vector<Bit> result;
  result.reserve(count + 1);
  for (unsigned i = 0; i < count; ++i) result.push_back((*this)[low + i]);
  return result;
}

Word Word::operator~() const {
  Word result = *this;
  for (Bit& bit : result.bits_) bit = !bit;
  return result;
}

Word Word::operator<<(unsigned count) const {
  std::vector<Bit> bits(count + size(), false_bit);
  std::ranges::copy(bits_, bits.begin() + count);
  return of_signed(std::move(bits));
}

Word Words::ite(Bit condition, const Word& then, const Word& otherwise) {
  if (condition.is_constant()) return condition == true_bit ? then : otherwise;
  std::vector<Bit> bits(std::max(then.size(), otherwise.size()));
  for (unsigned i = 0; i < bits.size(); ++i) bits[i] = circuit_.ite(condition, then[i], otherwise[i]);
  return Word::of_signed(std::move(bits));
}

Word Words::bitwise(Bit (Circuit::*gate)(Bit, Bit), const Word& a, const Word& b) {
  std::vector<Bit> bits(std::max(a.size(), b.size()));
  for (unsigned i = 0; i < bits.size(); ++i) bits[i] = (circuit_.*gate)(a[i], b[i]);
  return Word::of_signed(std::move(bits));
}

Word Words::invert_if(Bit condition, const Word& a) {
  return bitwise(&Circuit::differ, a, Word::of_signed({condition}));
}

Bit Words::equal(const Word& a, const Word& b) {
  // From the top, so that comparisons of one word with several small constants share most of their gates.
  Bit result = true_bit;
  for (unsigned i = std::max(a.size(), b.size()); i-- > 0 && result != false_bit;) {
    result = circuit_.both(result, !circuit_.differ(a[i], b[i]));
  }
  return result;
}

Bit Words::less(const Word& a, const Word& b) {
  const unsigned sign_place = std::max(a.size(), b.size()) - 1;
  Bit borrow = false_bit;
  for (unsigned i = 0; i < sign_place; ++i) borrow = circuit_.majority(!a[i], b[i], borrow);
  return circuit_.majority(a.sign(), !b.sign(), borrow);
}

Word Words::add(const Word& a, const Word& b, Bit carry, unsigned limit) {
  const unsigned sign_place = std::max(a.size(), b.size());
  std::vector<Bit> bits;
  bits.reserve(sign_place + 1);
  for (unsigned i = 0; i < std::min(sign_place, limit); ++i) {
    if (i > 0) carry = circuit_.majority(a[i - 1], b[i - 1], carry);
    bits.push_back(circuit_.parity(a[i], b[i], carry));
  }
  // The sum has the sign of both operands; where they differ, it is negative unless a carry reaches the
  // signs.
  if (limit > sign_place) bits.push_back(circuit_.majority(a.sign(), b.sign(), !carry));
  return Word::of_signed(std::move(bits));
}

Word Words::magnitude(const Word& a) {
  return negate_if(a.sign(), a).field(0, a.size());
}

Word Words::add_multiple(Word sum, const Integer& factor, const Word& a, unsigned limit) {
  std::vector<Digit> digits = signed_digits(factor);
  // Adding first saves a negation.
  std::ranges::sort(digits, {}, [](const Digit& digit) { return std::pair(digit.negative, digit.place); });
  for (const auto& [place, negative] : digits) {
    if (place < limit)
      sum = negative ? subtract(sum, a << place, limit) : add(sum, a << place, false_bit, limit);
  }
  return sum;
}

Word Words::multiply(const Word& a, const Word& b, unsigned limit) {
  if (a.is_constant()) return add_multiple(Word(), constant_value(a), b, limit);
  if (b.is_constant()) return add_multiple(Word(), constant_value(b), a, limit);
  Word product;
  for (unsigned i = 0; i < std::min(b.size(), limit); ++i) {
    if (b[i] == false_bit) continue;
    const Word row = zero_unless(b[i], Word::of_signed(a.bits(0, std::min(a.size(), limit - i)))) << i;
    product = i + 1 == b.size() ? subtract(product, row, limit) : add(product, row, false_bit, limit);
  }
  return product;
}

/// Long division. The remainder is never wider than the divisor, so a small constant divisor is cheap.
Words::Division Words::divide_unsigned(const Word& a, const Word& b) {
  std::vector<Bit> quotient(a.size() - 1);
  Word remainder;
  for (unsigned i = a.size() - 1; i-- > 0;) {
    std::vector<Bit> bits = remainder.bits(0, remainder.size() - 1);
    bits.insert(bits.begin(), a[i]);
    const Word partial = Word::of_unsigned(std::move(bits));
    const Word reduced = subtract(partial, b);
    quotient[i] = !reduced.sign();
    const unsigned width = std::min(partial.size(), b.size()) - 1;
    remainder = ite(quotient[i], reduced.field(0, width), partial.field(0, width));
  }
  return {Word::of_unsigned(std::move(quotient)), remainder};
}

Words::Division Words::divide(const Word& a, const Word& b) {
  const auto [quotient, remainder] = divide_unsigned(magnitude(a), magnitude(b));
  const Bit defined = nonzero(b);
  return {zero_unless(defined, negate_if(circuit_.differ(a.sign(), b.sign()), quotient)),
          ite(defined, negate_if(a.sign(), remainder), a)};
}

Words::Division Words::floor_divide(const Word& a, const Word& b) {
  // If ~a = q * b + r, then a = ~q * b + (b + ~r).
  const auto [quotient, remainder] = divide_unsigned(invert_if(a.sign(), a), b);
  return {invert_if(a.sign(), quotient),
          add(invert_if(a.sign(), remainder), zero_unless(a.sign(), b)).field(0, b.size() - 1)};
}

Word Words::shift_left(Word a, const Word& count, unsigned limit) {
  for (unsigned stage = 0; stage + 1 < count.size(); ++stage) {
    const Word shifted = a << (1U << stage);
    a = ite(count[stage], Word::of_signed(shifted.bits(0, std::min(shifted.size(), limit))), a);
  }
  return a;
}

Word Words::shift_right(Word a, const Word& count) {
  unsigned stage = 0;
  for (; stage + 1 < count.size() && 1U << stage < a.size(); ++stage)
    a = ite(count[stage], a >> (1U << stage), a);
  return ite(nonzero(count >> stage), Word::of_signed({a.sign()}), a);
}

}  // namespace predicant::smt

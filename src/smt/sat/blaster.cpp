#include "smt/sat/blaster.h"

#include <stdexcept>

#include "smt/sat/floats.h"

namespace predicant::smt {

using ir::Expr;
using ir::Op;

Bit Blaster::translate(Expr formula) {
  meet_demand(Demand::whole(formula), *this);
  return bit(formula);
}

bool Blaster::has(const Demand& demand) const {
  const auto found = built_.find(demand.term);
  return found != built_.end() && found->second.bits >= demand.bits;
}

void Blaster::build(const Demand& demand) {
  record(demand, compute(demand.term, demand.bits));
}

void Blaster::guess(const Demand& demand) {
  exact_ = false;
  record(demand, free_word(demand.bits));
}

/// Keeps the demanded bits. Those on which both ends of the term's bounds agree become constants.
void Blaster::record(const Demand& demand, const Word& word) {
  const ir::Bounds& bounds = demand.term.bounds();
  std::vector<Bit> bits = word.bits(0, demand.bits);
  if (bounds.finite && (bounds.low > 0 || bounds.high < 0)) {
    for (unsigned i = (bounds.low ^ bounds.high).bit_length(); i < bits.size(); ++i)
      bits[i] = Bit::constant(bounds.low.bit(i));
  }
  if (bounds.non_negative()) bits.push_back(false_bit);
  built_.insert_or_assign(demand.term, Built{Word::of_signed(std::move(bits)), demand.bits});
}

Word Blaster::free_word(unsigned bits) {
  std::vector<Bit> inputs(bits);
  for (Bit& input : inputs) input = circuit_.input();
  return Word::of_signed(std::move(inputs));
}

Word Blaster::compute(Expr term, unsigned bits) {
  switch (term.op()) {
    case Op::Constant: return Word::constant(term.value());
    case Op::Variable: variables_.push_back(term); return free_word(bits);
    case Op::Select: selects_.push_back(term); return free_word(bits);
    case Op::Not: return Word::of_bit(!bit(term[0]));
    case Op::And:
    case Op::Or: return Word::of_bit(connective(term));
    case Op::Ite: return words_.ite(bit(term[0]), word(term[1]), word(term[2]));
    case Op::Equal:
    case Op::LessEqual: return Word::of_bit(comparison(term));
    case Op::Sum: return sum(term, bits);
    case Op::Multiply: return words_.multiply(word(term[0]), word(term[1]), bits);
    case Op::Divide: return words_.divide(word(term[0]), word(term[1])).quotient;
    case Op::Remainder: return words_.divide(word(term[0]), word(term[1])).remainder;
    case Op::FloorDivide:
      if (const auto count = term.value().exact_log2()) return word(term[0]) >> *count;
      return words_.floor_divide(word(term[0]), Word::constant(term.value())).quotient;
    case Op::Wrap: return word(term[0]);
    case Op::BitAnd: return words_.bitwise(&Circuit::both, word(term[0]), word(term[1]));
    case Op::BitOr: return words_.bitwise(&Circuit::either, word(term[0]), word(term[1]));
    case Op::BitXor: return words_.bitwise(&Circuit::differ, word(term[0]), word(term[1]));
    case Op::ShiftLeft: return words_.shift_left(word(term[0]), shift_count(term[1]), bits);
    case Op::ShiftRight: return words_.shift_right(word(term[0]), shift_count(term[1]));
    case Op::Concat: return concat(term);
    default: return float_operator(term);
  }
}

Bit Blaster::connective(Expr formula) {
  const bool is_or = formula.is(Op::Or);
  Bit all = true_bit;
  for (const Expr operand : formula.operands()) all = circuit_.both(all, bit(operand).negated_if(is_or));
  return all.negated_if(is_or);
}

Bit Blaster::comparison(Expr formula) {
  const auto [left, right, is_strict] = Comparison::of(formula);
  if (formula.is(Op::Equal)) return words_.equal(word(left), word(right));
  return is_strict ? words_.less(word(left), word(right)) : !words_.less(word(right), word(left));
}

/// Adds before it subtracts, which saves a negation, and takes the constant last, so that sums that differ
/// only in it share the rest.
Word Blaster::sum(Expr term, unsigned bits) {
  const std::span<const ir::Integer> coefficients = term.coefficients();
  const bool only_subtracts =
      std::ranges::all_of(coefficients, [](const ir::Integer& factor) { return factor < 0; });
  const Word constant = Word::constant(term.value());
  Word total = only_subtracts ? constant : Word();
  for (const int sign : {1, -1}) {
    for (size_t i = 0; i < coefficients.size(); ++i) {
      if (coefficients[i].sign() == sign)
        total = words_.add_multiple(std::move(total), coefficients[i], word(term[i]), bits);
    }
  }
  return only_subtracts ? total : words_.add(total, constant, false_bit, bits);
}

Word Blaster::shift_count(Expr count) {
  const Word& unclamped = word(count);
  const Word most = Word::constant(ir::max_shift);
  const Word clamped =
      words_.ite(words_.less(most, unclamped), most, words_.zero_unless(!unclamped.sign(), unclamped));
  return clamped.field(0, most.size() - 1);
}

Word Blaster::concat(Expr term) {
  std::vector<Bit> bits;
  for (const Expr piece : term.operands()) {
    for (unsigned i = 0; i < term.value().to_int64(); ++i) bits.push_back(word(piece)[i]);
  }
  return Word::of_unsigned(std::move(bits));
}

Word Blaster::float_operator(Expr term) {
  if (!term.type().is_float())
    throw std::logic_error("a formula holds an operator that only programs may use");
  FloatCircuits floats(circuit_, term.type().bits);
  const auto parameter = static_cast<unsigned>(term.value().to_int64());
  switch (term.op()) {
    case Op::FloatAdd: return floats.add(word(term[0]), word(term[1]));
    case Op::FloatMultiply: return floats.multiply(word(term[0]), word(term[1]));
    case Op::FloatDivide: return floats.divide(word(term[0]), word(term[1]));
    case Op::FloatSqrt: return floats.sqrt(word(term[0]));
    case Op::FloatRound: return floats.round(word(term[0]), static_cast<ir::Rounding>(parameter));
    case Op::FloatLess: return Word::of_bit(floats.less(word(term[0]), word(term[1])));
    case Op::FloatEqual: return Word::of_bit(floats.equal(word(term[0]), word(term[1])));
    case Op::FloatConvert: return floats.from_float(word(term[0]), parameter);
    case Op::IntToFloat: return floats.from_integer(word(term[0]));
    case Op::FloatToInt: return floats.to_integer(word(term[0]), parameter);
    default: throw std::logic_error("a formula holds an operator that only programs may use");
  }
}

}  // namespace predicant::smt

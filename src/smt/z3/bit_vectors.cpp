// Encoding::BitVectors. A term is a vector of the bits that are demanded of it (see demand.h); a whole one is
// signed if the term can be negative.
#include <stdexcept>
#include <unordered_map>

#include "ir/floating.h"
#include "smt/demand.h"
#include "smt/z3/translator.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Op;

/// An array is a function of signed indices of this width, which holds a pointer times any element size.
constexpr unsigned index_bits = 192;

unsigned size_of(const z3::expr& vector) {
  return vector.get_sort().bv_size();
}

z3::expr vector_of(const Integer& value, unsigned bits) {
  return numeral(value.wrapped(bits, false), z3_context().bv_sort(bits));
}

z3::expr resize(const z3::expr& vector, bool is_signed, unsigned bits) {
  const unsigned size = size_of(vector);
  if (bits <= size) return bits == size ? vector : vector.extract(bits - 1, 0);
  return is_signed ? z3::sext(vector, bits - size) : z3::zext(vector, bits - size);
}

/// Calls a function of Z3's C interface that makes a term.
template <typename Make, typename... Arguments>
z3::expr call(Make make, const Arguments&... arguments) {
  return z3::to_expr(z3_context(), make(z3_context(), arguments...));
}

z3::sort float_sort(unsigned bits) {
  const ir::FloatFormat format = ir::FloatFormat::of_width(bits);
  return z3_context().fpa_sort(format.exponent_bits, format.fraction_bits + 1);
}

z3::expr rounding_mode(ir::Rounding rounding) {
  switch (rounding) {
    case ir::Rounding::NearestEven: return call(Z3_mk_fpa_rne);
    case ir::Rounding::NearestAway: return call(Z3_mk_fpa_rna);
    case ir::Rounding::Up: return call(Z3_mk_fpa_rtp);
    case ir::Rounding::Down: return call(Z3_mk_fpa_rtn);
    case ir::Rounding::TowardZero: break;
  }
  return call(Z3_mk_fpa_rtz);
}

/// Z3 leaves the pattern of a NaN open.
z3::expr pattern_of(const z3::expr& real, unsigned bits) {
  const Integer quiet_nan = ir::FloatFormat::of_width(bits).nan();
  return z3::ite(call(Z3_mk_fpa_is_nan, real), vector_of(quiet_nan, bits), call(Z3_mk_fpa_to_ieee_bv, real));
}

class BitVectorTranslator final : public Translator {
 public:
  z3::expr translate(Expr formula) override {
    meet_demand(Demand::whole(formula), *this);
    return of(formula);
  }

  bool has(const Demand& demand) const {
    const auto found = terms_.find(demand.term);
    return found != terms_.end() && (found->second.is_bool() || size_of(found->second) >= demand.bits);
  }

  void build(const Demand& demand) {
    if (demand.term.is(Op::Select) && signed_width(demand.term[1]) > index_bits) return guess(demand);
    const z3::expr term = compute(demand.term, demand.bits);
    terms_.insert_or_assign(demand.term, term);
  }

  void guess(const Demand& demand) {
    mark_inexact();
    const z3::expr term = fresh_constant(sort_of(demand.term, demand.bits));
    terms_.insert_or_assign(demand.term, term);
  }

 private:
  static bool is_signed(Expr term) { return !term.bounds().non_negative(); }
  static unsigned signed_width(Expr term) { return width_of(term) + (is_signed(term) ? 0 : 1); }
  static z3::sort sort_of(Expr term, unsigned bits) {
    return term.sort() == ir::Sort::Bool ? z3_context().bool_sort() : z3_context().bv_sort(bits);
  }

  Integer value(const z3::model& model, Expr term) const override {
    return evaluate(model, of(term)).wrapped(width_of(term), is_signed(term));
  }

  const z3::expr& of(Expr term) const { return terms_.at(term); }
  z3::expr low(Expr term, unsigned bits) const { return resize(of(term), is_signed(term), bits); }

  /// Two whole terms at one width, and whether to read them as signed.
  struct Pair {
    z3::expr a, b;
    bool is_signed;
  };

  Pair side_by_side(Expr a, Expr b, unsigned spare_sign_bits = 0) const {
    const bool any_signed = is_signed(a) || is_signed(b);
    const unsigned bits = any_signed ? std::max(signed_width(a), signed_width(b)) + spare_sign_bits
                                     : std::max(width_of(a), width_of(b));
    return {low(a, bits), low(b, bits), any_signed};
  }

  z3::expr compute(Expr term, unsigned bits) {
    switch (term.op()) {
      case Op::Constant:
        return term.sort() == ir::Sort::Bool ? z3_context().bool_val(term.is_true())
                                             : vector_of(term.value(), bits);
      case Op::Variable: add_leaf(term); return z3_context().constant(symbol_of(term), sort_of(term, bits));
      case Op::Select: return select(term, bits);
      case Op::Not: return !of(term[0]);
      case Op::And:
      case Op::Or: return connective(term);
      case Op::Ite:
        if (term.sort() == ir::Sort::Bool) return z3::ite(of(term[0]), of(term[1]), of(term[2]));
        return z3::ite(of(term[0]), low(term[1], bits), low(term[2], bits));
      case Op::Equal:
      case Op::LessEqual: return comparison(term);
      case Op::Sum: return sum(term, bits);
      case Op::Multiply: return low(term[0], bits) * low(term[1], bits);
      case Op::Divide:
      case Op::Remainder: return division(term, bits);
      case Op::FloorDivide: return floor_division(term, bits);
      case Op::Wrap: return low(term[0], bits);
      case Op::BitAnd: return low(term[0], bits) & low(term[1], bits);
      case Op::BitOr: return low(term[0], bits) | low(term[1], bits);
      case Op::BitXor: return low(term[0], bits) ^ low(term[1], bits);
      case Op::ShiftLeft:
      case Op::ShiftRight: return shift(term, bits);
      case Op::Concat: return resize(concat(term), false, bits);
      case Op::FloatLess:
        return call(Z3_mk_fpa_lt, real(term[0], term.type().bits), real(term[1], term.type().bits));
      case Op::FloatEqual:
        return call(Z3_mk_fpa_eq, real(term[0], term.type().bits), real(term[1], term.type().bits));
      case Op::FloatToInt: return resize(float_to_integer(term), true, bits);
      default: return resize(pattern_of(float_operator(term), term.type().bits), false, bits);
    }
  }

  z3::expr select(Expr term, unsigned bits) {
    add_leaf(term);
    const z3::sort index = z3_context().bv_sort(index_bits);
    return z3_context().function(symbol_of(term[0]), 1, &index,
                                 sort_of(term, bits))(low(term[1], index_bits));
  }

  z3::expr connective(Expr formula) const {
    z3::expr_vector operands(z3_context());
    for (const Expr operand : formula.operands()) operands.push_back(of(operand));
    return formula.is(Op::And) ? z3::mk_and(operands) : z3::mk_or(operands);
  }

  z3::expr comparison(Expr formula) const {
    const auto [left, right, is_strict] = Comparison::of(formula);
    const auto [a, b, any_signed] = side_by_side(left, right);
    if (formula.is(Op::Equal)) return a == b;
    if (any_signed) return is_strict ? a < b : a <= b;
    return is_strict ? z3::ult(a, b) : z3::ule(a, b);
  }

  z3::expr sum(Expr term, unsigned bits) const {
    z3::expr total = vector_of(term.value(), bits);
    for (size_t i = 0; i < term.operands().size(); ++i)
      total = total + vector_of(term.coefficients()[i], bits) * low(term[i], bits);
    return total;
  }

  z3::expr division(Expr term, unsigned bits) const {
    // The spare bit holds the quotient of the least value and -1.
    const auto [a, b, any_signed] = side_by_side(term[0], term[1], 1);
    if (term.is(Op::Remainder)) return resize(any_signed ? z3::srem(a, b) : z3::urem(a, b), any_signed, bits);
    return resize(z3::ite(b == 0, b, any_signed ? a / b : z3::udiv(a, b)), any_signed, bits);
  }

  z3::expr floor_division(Expr term, unsigned bits) const {
    if (const auto count = term.value().exact_log2())
      return low(term[0], *count + bits).extract(*count + bits - 1, *count);
    const unsigned size = std::max(signed_width(term[0]), term.value().bit_length());
    const z3::expr a = low(term[0], size);
    const z3::expr sign = z3::ashr(a, static_cast<int>(size - 1));
    return resize(z3::udiv(a ^ sign, vector_of(term.value(), size)) ^ sign, true, bits);
  }

  z3::expr shift(Expr term, unsigned bits) const {
    constexpr unsigned count_bits = 8;
    const z3::expr count = low(term[1], std::max(signed_width(term[1]), count_bits));
    const z3::expr most = vector_of(ir::max_shift, size_of(count));
    const z3::expr clamped =
        z3::ite(count < 0, vector_of(0, size_of(count)), z3::ite(count > most, most, count));
    const bool is_left = term.is(Op::ShiftLeft);
    const unsigned needed =
        is_left ? bits : std::min(bits + shift_range(term[1]).second, signed_width(term[0]));
    const unsigned size = std::max(needed, count_bits);
    const z3::expr a = low(term[0], size);
    const z3::expr places = resize(clamped, false, size);
    return resize(is_left ? z3::shl(a, places) : z3::ashr(a, places), true, bits);
  }

  z3::expr concat(Expr term) const {
    const auto piece_bits = static_cast<unsigned>(term.value().to_int64());
    z3::expr result = low(term[0], piece_bits);
    for (const Expr piece : term.operands().subspan(1)) result = z3::concat(low(piece, piece_bits), result);
    return result;
  }

  z3::expr real(Expr pattern, unsigned bits) const {
    return call(Z3_mk_fpa_to_fp_bv, low(pattern, bits), float_sort(bits));
  }

  z3::expr float_operator(Expr term) const {
    const unsigned bits = term.type().bits;
    const auto parameter = static_cast<unsigned>(term.value().to_int64());
    const z3::expr nearest = rounding_mode(ir::Rounding::NearestEven);
    switch (term.op()) {
      case Op::FloatAdd: return call(Z3_mk_fpa_add, nearest, real(term[0], bits), real(term[1], bits));
      case Op::FloatMultiply: return call(Z3_mk_fpa_mul, nearest, real(term[0], bits), real(term[1], bits));
      case Op::FloatDivide: return call(Z3_mk_fpa_div, nearest, real(term[0], bits), real(term[1], bits));
      case Op::FloatSqrt: return call(Z3_mk_fpa_sqrt, nearest, real(term[0], bits));
      case Op::FloatRound:
        return call(Z3_mk_fpa_round_to_integral, rounding_mode(static_cast<ir::Rounding>(parameter)),
                    real(term[0], bits));
      case Op::FloatConvert:
        return call(Z3_mk_fpa_to_fp_float, nearest, real(term[0], parameter), float_sort(bits));
      case Op::IntToFloat:
        return call(Z3_mk_fpa_to_fp_signed, nearest, low(term[0], signed_width(term[0])), float_sort(bits));
      default: throw std::logic_error("a formula holds an operator that only programs may use");
    }
  }

  z3::expr float_to_integer(Expr term) const {
    const unsigned bits = term.type().bits;
    const ir::FloatFormat format = ir::FloatFormat::of_width(bits);
    const auto magnitude_bits = static_cast<unsigned>(term.value().to_int64());
    const unsigned bias = (1U << (format.exponent_bits - 1)) - 1;
    const z3::expr exponent = low(term[0], bits).extract(bits - 2, format.fraction_bits);
    const z3::expr in_range =
        z3::ult(exponent, vector_of(bias + std::min(magnitude_bits, bias + 1), format.exponent_bits));
    const z3::expr truncated = call(Z3_mk_fpa_to_sbv, rounding_mode(ir::Rounding::TowardZero),
                                    real(term[0], bits), magnitude_bits + 1);
    return z3::ite(in_range, truncated, vector_of(0, magnitude_bits + 1));
  }

  std::unordered_map<Expr, z3::expr> terms_;
};

}  // namespace

std::unique_ptr<Translator> make_bit_vector_translator() {
  return std::make_unique<BitVectorTranslator>();
}

}  // namespace predicant::smt

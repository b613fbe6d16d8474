// Encoding::Integers. An operator is written out in arithmetic where a constant or a narrow operand allows
// it. Otherwise it is an unknown function, of which the solver knows the range and a few facts.
#include <stdexcept>
#include <unordered_map>

#include "ir/floating.h"
#include "ir/walk.h"
#include "smt/demand.h"
#include "smt/z3/translator.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Op;

/// Up to these sizes an operator is split into cases.
constexpr int most_wraps = 3;
constexpr int most_factor_values = 4;
constexpr unsigned most_mask_bits = 4;
constexpr unsigned most_shift_counts = 8;
/// A deeper term gets a name: Z3 simplifies each assertion afresh, down to its variables.
constexpr unsigned most_depth = 100;

z3::expr number(const Integer& value) {
  return numeral(value, z3_context().int_sort());
}

z3::expr power_of_two(unsigned exponent) {
  return number(Integer::power_of_two(exponent));
}

z3::expr shifted_right(const z3::expr& a, unsigned count) {
  return count == 0 ? a : a / power_of_two(count);
}

/// The value in [low, low + 2^bits) that is congruent to `a`.
z3::expr reduce(const z3::expr& a, const ir::Bounds& bounds, const Integer& low, unsigned bits) {
  const Integer first = (bounds.low - low) >> bits;
  const Integer last = (bounds.high - low) >> bits;
  if (!bounds.finite || last - first >= most_wraps) {
    return low.is_zero() ? z3::mod(a, power_of_two(bits))
                         : z3::mod(a - number(low), power_of_two(bits)) + number(low);
  }
  const auto less_wraps = [&](const Integer& wraps) {
    return wraps.is_zero() ? a : a - number(wraps << bits);
  };
  z3::expr result = less_wraps(last);
  for (Integer wraps = last; wraps > first; wraps -= 1) {
    result = z3::ite(a < number(low + (wraps << bits)), less_wraps(wraps - 1), result);
  }
  return result;
}

/// `a & mask`: each run of ones in the mask is the difference of two remainders.
z3::expr masked(const z3::expr& a, const ir::Bounds& bounds, const Integer& mask) {
  z3::expr result = mask < 0 ? a : number(0);
  for (unsigned place = 1; place <= mask.bit_length(); ++place) {
    if (mask.bit(place) == mask.bit(place - 1)) continue;
    const z3::expr below = reduce(a, bounds, 0, place);
    result = mask.bit(place) ? result - below : result + below;
  }
  return result;
}

bool has_at_most(Expr term, int values) {
  return term.bounds().finite && term.bounds().high - term.bounds().low < values;
}

class IntegerTranslator final : public Translator {
 public:
  z3::expr translate(Expr formula) override {
    ir::post_order(
        formula, [&](Expr node) { return node.sort() == ir::Sort::Array || terms_.contains(node); },
        [&](Expr node) { visit(node); });
    return of(formula);
  }

 private:
  struct Term {
    z3::expr expr;
    unsigned depth;
  };

  Integer value(const z3::model& model, Expr term) const override { return evaluate(model, of(term)); }
  const z3::expr& of(Expr term) const { return terms_.at(term).expr; }

  void visit(Expr node) {
    if ((node.is(Op::Multiply) || node.is(Op::Divide) || node.is(Op::Remainder)) && !node[1].is_constant())
      mark_nonlinear();
    Term term{compute(node), 0};
    for (const Expr operand : node.operands()) {
      if (operand.sort() != ir::Sort::Array) term.depth = std::max(term.depth, terms_.at(operand).depth + 1);
    }
    if (term.depth > most_depth) {
      const z3::expr name = fresh_constant(term.expr.get_sort());
      add_fact(name == term.expr);
      terms_.emplace(node, Term{name, 0});
    } else {
      terms_.emplace(node, term);
    }
  }

  z3::expr compute(Expr node) {
    switch (node.op()) {
      case Op::Constant:
        return node.sort() == ir::Sort::Bool ? z3_context().bool_val(node.is_true()) : number(node.value());
      case Op::Variable: return leaf(node, z3_context().constant(symbol_of(node), sort_of(node)));
      case Op::Select: return leaf(node, cells_of(node[0], sort_of(node))(of(node[1])));
      case Op::Not: return !of(node[0]);
      case Op::And: return z3::mk_and(operands(node));
      case Op::Or: return z3::mk_or(operands(node));
      case Op::Ite: return z3::ite(of(node[0]), of(node[1]), of(node[2]));
      case Op::Equal: return of(node[0]) == number(node.value());
      case Op::LessEqual: return of(node[0]) <= number(node.value());
      case Op::Sum: return sum(node);
      case Op::Multiply: return product(node[0], node[1]);
      case Op::Divide:
      case Op::Remainder: return division(node);
      case Op::FloorDivide: return of(node[0]) / number(node.value());
      case Op::Wrap: return reduce(of(node[0]), node[0].bounds(), node.type().min(), node.type().bits);
      case Op::BitAnd:
      case Op::BitOr:
      case Op::BitXor: return bitwise(node);
      case Op::ShiftLeft:
      case Op::ShiftRight: return shift(node);
      case Op::Concat: return concat(node);
      case Op::FloatLess:
      case Op::FloatEqual: return float_comparison(node);
      case Op::FloatAdd:
      case Op::FloatMultiply:
      case Op::FloatDivide:
      case Op::FloatSqrt:
      case Op::FloatRound:
      case Op::FloatConvert:
      case Op::IntToFloat:
      case Op::FloatToInt: return leaf(node, unknown_function(node, node.op()));
      default: throw std::logic_error("a formula holds an operator that only programs may use");
    }
  }

  static z3::sort sort_of(Expr node) {
    return node.sort() == ir::Sort::Bool ? z3_context().bool_sort() : z3_context().int_sort();
  }

  static z3::func_decl cells_of(Expr array, const z3::sort& cell) {
    const z3::sort index = z3_context().int_sort();
    return z3_context().function(symbol_of(array), 1, &index, cell);
  }

  z3::expr_vector operands(Expr node) const {
    z3::expr_vector result(z3_context());
    for (const Expr operand : node.operands()) result.push_back(of(operand));
    return result;
  }

  z3::expr leaf(Expr node, const z3::expr& term) {
    add_leaf(node);
    if (node.sort() == ir::Sort::Int && node.bounds().finite) {
      add_fact(term >= number(node.bounds().low));
      add_fact(term <= number(node.bounds().high));
    }
    return term;
  }

  /// `op`, with the type and parameter of the node, applied to its operands.
  z3::expr unknown_function(Expr node, Op op) const {
    const std::string name = "op" + std::to_string(static_cast<int>(op)) + "." +
                             std::to_string(node.type().bits) + "." + node.value().to_string();
    z3::sort_vector domain(z3_context());
    for (const Expr operand : node.operands()) domain.push_back(sort_of(operand));
    return z3_context().function(name.c_str(), domain, sort_of(node))(operands(node));
  }

  z3::expr sum(Expr node) const {
    z3::expr_vector summands(z3_context());
    for (size_t i = 0; i < node.operands().size(); ++i) {
      const Integer& coefficient = node.coefficients()[i];
      summands.push_back(coefficient == 1 ? of(node[i]) : number(coefficient) * of(node[i]));
    }
    if (!node.value().is_zero()) summands.push_back(number(node.value()));
    return z3::sum(summands);
  }

  /// `result_for(v)`, where v is the value of `term` clamped to [first, last].
  template <typename Result>
  z3::expr by_cases(Expr term, const Integer& first, const Integer& last, const Result& result_for) const {
    z3::expr result = result_for(last);
    for (Integer v = last - 1; v >= first; v -= 1)
      result = z3::ite(of(term) <= number(v), result_for(v), result);
    return result;
  }

  z3::expr product(Expr a, Expr b) const {
    if (has_at_most(b, most_factor_values)) std::swap(a, b);
    if (!has_at_most(a, most_factor_values)) return of(a) * of(b);
    return by_cases(a, a.bounds().low, a.bounds().high,
                    [&](const Integer& factor) { return number(factor) * of(b); });
  }

  /// Z3's division truncates too, as long as the dividend is not negative.
  z3::expr division(Expr node) const {
    const z3::expr& a = of(node[0]);
    const z3::expr& b = of(node[1]);
    const auto apply = [&](const z3::expr& dividend) {
      return node.is(Op::Divide) ? dividend / b : z3::mod(dividend, b);
    };
    const z3::expr result =
        node[0].bounds().non_negative() ? apply(a) : z3::ite(a >= 0, apply(a), -apply(-a));
    const ir::Bounds& divisor = node[1].bounds();
    if (divisor.finite && (divisor.low > 0 || divisor.high < 0)) return result;
    return z3::ite(b == 0, node.is(Op::Divide) ? number(0) : a, result);
  }

  /// Or and Xor follow from And, since a + b = (a | b) + (a & b) = (a ^ b) + 2 (a & b).
  z3::expr bitwise(Expr node) {
    const auto from_and = [&](const z3::expr& common) {
      return node.is(Op::BitAnd) ? common : of(node[0]) + of(node[1]) - (node.is(Op::BitOr) ? 1 : 2) * common;
    };
    for (const size_t i : {0, 1}) {
      if (node[i].is_constant())
        return from_and(masked(of(node[1 - i]), node[1 - i].bounds(), node[i].value()));
    }
    const size_t narrow = width_of(node[0]) <= width_of(node[1]) ? 0 : 1;
    if (width_of(node[narrow]) <= most_mask_bits)
      return from_and(and_bit_by_bit(node[narrow], node[1 - narrow]));
    const z3::expr common = unknown_function(node, Op::BitAnd);
    describe_and(of(node[0]), of(node[1]), common);
    return leaf(node, from_and(common));
  }

  z3::expr and_bit_by_bit(Expr narrow, Expr wide) const {
    const auto wide_and = [&](const Integer& mask) { return masked(of(wide), wide.bounds(), mask); };
    const unsigned width = width_of(narrow);
    z3::expr result = narrow.bounds().non_negative()
                          ? number(0)
                          : z3::ite(of(narrow) < 0, wide_and(-Integer::power_of_two(width)), number(0));
    for (unsigned place = 0; place < width; ++place) {
      const z3::expr is_set = reduce(of(narrow), narrow.bounds(), 0, place + 1) >= power_of_two(place);
      result = result + z3::ite(is_set, wide_and(Integer::power_of_two(place)), number(0));
    }
    return result;
  }

  void describe_and(const z3::expr& a, const z3::expr& b, const z3::expr& common) {
    add_fact((common < 0) == (a < 0 && b < 0));
    add_fact(z3::implies((a < 0) || (b < 0), (common > a + b)));
    add_fact(z3::implies(a >= 0 || b < 0, common <= a));
    add_fact(z3::implies(b >= 0 || a < 0, common <= b));
    add_fact(z3::implies(a == b, common == a));
  }

  z3::expr shift(Expr node) {
    const z3::expr& a = of(node[0]);
    const auto [fewest, most] = shift_range(node[1]);
    if (node[0].is_constant() || most - fewest < most_shift_counts) {
      return by_cases(node[1], fewest, most, [&](const Integer& count) {
        const auto places = static_cast<unsigned>(count.to_int64());
        return node.is(Op::ShiftLeft) ? power_of_two(places) * a : shifted_right(a, places);
      });
    }
    const z3::expr result = leaf(node, unknown_function(node, node.op()));
    add_fact(z3::implies(of(node[1]) <= 0 || a == 0, result == a));
    add_fact((result < 0) == (a < 0));
    add_fact(result == a || (result > a) == (node.is(Op::ShiftLeft) ? a > 0 : a < 0));
    return result;
  }

  z3::expr concat(Expr node) const {
    const auto bits = static_cast<unsigned>(node.value().to_int64());
    z3::expr_vector summands(z3_context());
    for (const Expr piece : node.operands()) {
      summands.push_back(power_of_two(bits * summands.size()) * reduce(of(piece), piece.bounds(), 0, bits));
    }
    return z3::sum(summands);
  }

  /// Floats other than NaN are ordered as their patterns are, read as a sign and a magnitude.
  z3::expr float_comparison(Expr node) const {
    const unsigned bits = node.type().bits;
    const Integer infinity = ir::FloatFormat::of_width(bits).infinity();
    const auto rank = [&](Expr operand) {
      const z3::expr pattern = reduce(of(operand), operand.bounds(), 0, bits);
      return z3::ite(pattern < power_of_two(bits - 1), pattern, power_of_two(bits - 1) - pattern);
    };
    const z3::expr a = rank(node[0]);
    const z3::expr b = rank(node[1]);
    return number(-infinity) <= a && b <= number(infinity) && (node.is(Op::FloatLess) ? a < b : a == b);
  }

  std::unordered_map<Expr, Term> terms_;
};

}  // namespace

std::unique_ptr<Translator> make_integer_translator() {
  return std::make_unique<IntegerTranslator>();
}

}  // namespace predicant::smt

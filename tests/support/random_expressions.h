// Random expressions over every type and every operator of a formula. Each step calls a simplifying builder
// and, beside it, works out from the operator's definition what the unsimplified term is worth in a few fixed
// states. Terms are drawn from a pool, so they share subterms, which is what most rewrites need.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>

#include "ir/build.h"
#include "ir/evaluate.h"
#include "support/random_values.h"

namespace predicant::testing {

constexpr size_t state_count = 6;

struct Sample {
  ir::Expr expr;
  std::array<ir::Integer, state_count> values;
  std::string text;  ///< The unsimplified term, cut short.
};

class RandomExpressions {
  using Expr = ir::Expr;
  using Integer = ir::Integer;
  using Type = ir::Type;
  using Int = const Integer&;

 public:
  RandomExpressions(unsigned seed, bool with_floats) : random_(seed), with_floats_(with_floats) {
    for (int i = 0; i < 2; ++i) formulas_.push_back(variable(Type::boolean()));
    for (int i = 0; i < 4; ++i)
      numbers_.push_back(variable(random_.one_in(8) ? Type::pointer() : integer_type()));
    for (int i = 0; with_floats && i < 2; ++i) numbers_.push_back(variable(float_type_));
    for (int i = 0; i < 2; ++i) arrays_.push_back(array_variable());
  }

  /// A new term over the earlier ones.
  Sample next() {
    if (random_.one_in(8)) arrays_.push_back(next_array());
    const bool is_formula = random_.one_in(3);
    const Sample sample = is_formula ? next_formula() : next_number();
    constexpr unsigned widest_operand = 140;
    const ir::Bounds& bounds = sample.expr.bounds();
    if (bounds.finite && (abs(bounds.low) + abs(bounds.high)).bit_length() <= widest_operand) {
      (is_formula ? formulas_ : numbers_).push_back(sample);
    }
    return sample;
  }

  ir::Valuation state(size_t index) const { return states_[index]; }

 private:
  struct Array {
    Expr expr;
    std::function<Integer(size_t state, Int index)> cell;
    std::string text;
  };

  Type integer_type() {
    const unsigned bits = random_.pick<unsigned>({1, 2, 3, 4, 8, 8, 16, 32, 32, 64});
    return Type::integer(bits, random_.one_in(2));
  }
  Type any_float_type() { return Type::floating(random_.pick<unsigned>({32, 64, 79})); }

  Sample variable(Type type) {
    const std::string name = std::string(type.is_signed ? "s" : "u") + std::to_string(type.bits) + "_" +
                             std::to_string(numbers_.size() + formulas_.size());
    Sample sample{ir::make_symbol(name, type), {}, name};
    for (size_t i = 0; i < state_count; ++i) states_[i].set(sample.expr, sample.values[i] = random_.of(type));
    return sample;
  }

  Array array_variable() {
    const Expr array = ir::make_variable({.name = "array", .type = cell_type_, .is_array = true});
    std::array<ir::Valuation::Cells, state_count> cells;
    for (size_t i = 0; i < state_count; ++i) {
      for (int index = -4; index < 12; ++index)
        states_[i].set_cell(array, index, cells[i][index] = random_.of(cell_type_));
    }
    return {array, [cells](size_t i, Int index) { return cells[i].contains(index) ? cells[i].at(index) : 0; },
            "array"};
  }

  static Sample constant(Int value) {
    Sample sample{ir::number(value), {}, value.to_string()};
    sample.values.fill(value);
    return sample;
  }

  template <typename T>
  T recent(const std::vector<T>& pool) {
    return pool[pool.size() - 1 -
                random_.below(random_.one_in(2) ? pool.size() : std::min<size_t>(pool.size(), 3))];
  }
  Sample small_constant() { return constant(random_.between(-2, 9)); }
  Sample formula() { return recent(formulas_); }
  Sample number() {
    if (!random_.one_in(4)) return recent(numbers_);
    return random_.one_in(2)
               ? small_constant()
               : constant(random_.of(with_floats_ && random_.one_in(2) ? float_type_ : integer_type()));
  }
  Sample index() {
    return random_.one_in(2) ? small_constant() : wrapped(number(), Type::integer(3, random_.one_in(2)));
  }

  /// `build` makes the term, and `meaning` defines it.
  template <typename Build, typename Meaning, typename... Operands>
  static Sample apply(const std::string& name, const Build& build, const Meaning& meaning,
                      const Operands&... operands) {
    Sample sample{
        build(operands.expr...), {}, ("(" + name + (... + (" " + operands.text)) + ")").substr(0, 400)};
    for (size_t i = 0; i < state_count; ++i) sample.values[i] = meaning(operands.values[i]...);
    return sample;
  }

  static Sample wrapped(const Sample& a, Type type) {
    return apply(
        (type.is_signed ? "wrap_s" : "wrap_u") + std::to_string(type.bits),
        [&](Expr x) { return ir::wrap(x, type); },
        [&](Int x) { return floor_mod(x - type.min(), Integer::power_of_two(type.bits)) + type.min(); }, a);
  }
  static Sample choice(const Sample& condition, const Sample& a, const Sample& b) {
    return apply("ite", ir::ite, [](Int c, Int x, Int y) { return c == 1 ? x : y; }, condition, a, b);
  }
  static Integer scale(Int count) {
    return Integer::power_of_two(std::clamp<Integer>(count, 0, ir::max_shift).to_int64());
  }
  /// The float operators are checked against the host's elsewhere.
  static auto float_meaning(ir::Op op, Type type, unsigned parameter = 0) {
    return [=](const auto&... operands) {
      return ir::apply_float({.op = op, .type = type, .value = parameter}, std::vector{operands...});
    };
  }

  Sample next_formula() {
    const Sample p = formula(), q = formula(), a = number(), b = number();
    const Type type = integer_type();
    switch (random_.below(with_floats_ ? 16 : 13)) {
      case 0: return apply("!", std::logical_not(), [](Int x) { return x == 0; }, p);
      case 1: return apply("&&", std::logical_and(), std::bit_and(), p, q);
      case 2: return apply("||", std::logical_or(), std::bit_or(), p, q);
      case 3: return apply("=>", ir::implies, std::less_equal(), p, q);
      case 4: return apply("<=>", ir::equal, std::equal_to(), p, q);
      case 5: return choice(formula(), p, q);
      case 6: return apply("==", ir::equal, std::equal_to(), a, b);
      case 7: return apply("<=", ir::less_equal, std::less_equal(), a, b);
      case 8: return apply("<", ir::less, std::less(), a, b);
      case 9:
        return apply("==", ir::equal, std::equal_to(), a, constant(a.values[random_.below(state_count)]));
      case 10:
        return apply("<=", ir::less_equal, std::less_equal(), a, constant(a.values[0] - random_.below(2)));
      case 11: return apply("nonzero", ir::nonzero, [](Int x) { return x != 0; }, a);
      case 12:
        return apply(
            "fits", [&](Expr x) { return ir::fits(x, type); },
            [&](Int x) { return type.min() <= x && x <= type.max(); }, a);
      case 13: return on_floats("f==", ir::float_equal, ir::Op::FloatEqual, a, b);
      default: return on_floats("f<", ir::float_less, ir::Op::FloatLess, a, b);
    }
  }

  Sample next_number() {
    if (with_floats_ && random_.one_in(2)) return next_float();
    if (random_.one_in(3)) return next_bit_operation();
    const Sample a = number(), b = number();
    const Integer k = random_.one_in(2) ? Integer::power_of_two(random_.below(10)) : random_.between(1, 12);
    switch (random_.below(17)) {
      case 0:
      case 1: return apply("+", std::plus(), std::plus(), a, b);
      case 2: return apply("-", std::minus(), std::minus(), a, b);
      case 3: return apply("-", std::negate(), std::negate(), a);
      case 4: return apply("*", std::multiplies(), std::multiplies(), a, b);
      case 5: return apply("*", std::multiplies(), std::multiplies(), a, constant(k));
      case 6: return apply("/", ir::divide, [](Int x, Int y) { return y == 0 ? 0 : x / y; }, a, b);
      case 7: return apply("%", ir::remainder, [](Int x, Int y) { return y == 0 ? x : x % y; }, a, b);
      case 8:
        return apply(
            "div", [&](Expr x, Expr) { return ir::floor_divide(x, k); }, ir::floor_div, a, constant(k));
      case 9:
        return apply(
            "mod", [&](Expr x, Expr) { return ir::floor_modulo(x, k); }, ir::floor_mod, a, constant(k));
      case 10: return apply("zero_or_one", ir::zero_or_one, std::identity(), formula());
      case 11: return choice(formula(), a, b);
      case 12: return next_pointer_operation(a);
      case 13:
      case 14: return read();
      default: return wrapped(a, integer_type());
    }
  }

  Sample next_bit_operation() {
    const Sample a = number(), b = number();
    const unsigned low = random_.one_in(2) ? 8 * random_.below(3) : random_.below(12);
    const unsigned count = random_.pick<unsigned>({1, 4, 8, 8, 16});
    const auto piece = [&](const Sample& whole, unsigned from) {
      return apply(
          "extract_" + std::to_string(from) + "_" + std::to_string(count),
          [&](Expr x) { return ir::extract(x, from, count); },
          [&](Int x) { return floor_mod(floor_div(x, scale(from)), scale(count)); }, whole);
    };
    const auto join = [&](const Sample& first, const Sample& second) {
      return apply(
          "concat_" + std::to_string(count), [&](Expr x, Expr y) { return ir::concat({x, y}, count); },
          [&](Int x, Int y) {
            return floor_mod(x, scale(count)) + floor_mod(y, scale(count)) * scale(count);
          },
          first, second);
    };
    switch (random_.below(10)) {
      case 0: return apply("~", ir::bit_not, std::bit_not(), a);
      case 1: return apply("&", ir::bit_and, std::bit_and(), a, b);
      case 2:
        return apply("&", ir::bit_and, std::bit_and(), a,
                     constant(((scale(count) - 1) << low) ^ -random_.between(0, 1)));
      case 3: return apply("|", ir::bit_or, std::bit_or(), a, b);
      case 4: return apply("^", ir::bit_xor, std::bit_xor(), a, b);
      case 5:
        return apply(
            "<<", ir::shift_left, [](Int x, Int y) { return x * scale(y); }, a,
            random_.one_in(2) ? b : index());
      case 6:
        return apply(
            ">>", ir::shift_right, [](Int x, Int y) { return floor_div(x, scale(y)); }, a,
            random_.one_in(2) ? b : index());
      case 7: return piece(a, low);
      case 8: return join(a, b);
      default: return join(piece(a, low), piece(random_.one_in(4) ? b : a, low + count));
    }
  }

  Sample next_pointer_operation(const Sample& a) {
    const Integer span = Integer::power_of_two(ir::offset_bits);
    const auto object = [&](Int x) { return floor_div(x + span / 2, span); };
    switch (random_.below(3)) {
      case 0: return apply("object_of", ir::object_of, object, a);
      case 1: return apply("offset_of", ir::offset_of, [&](Int x) { return x - object(x) * span; }, a);
      default:
        return apply("+", std::plus(), std::plus(),
                     apply("pointer_to", ir::pointer_to, [&](Int x) { return x * span; }, index()), a);
    }
  }

  template <typename Build, typename... Operands>
  Sample on_floats(const std::string& name, const Build& build, ir::Op op,
                   const Operands&... operands) const {
    return apply(
        name, [&](auto... exprs) { return build(exprs..., float_type_); }, float_meaning(op, float_type_),
        operands...);
  }

  Sample next_float() {
    const Sample a = number(), b = number();
    const Type type = float_type_, other = any_float_type();
    const unsigned mode = random_.below(5), magnitude_bits = random_.pick<unsigned>({8, 31, 64});
    const Integer sign = Integer::power_of_two(type.bits - 1);
    switch (random_.below(11)) {
      case 0: return on_floats("f+", ir::float_add, ir::Op::FloatAdd, a, b);
      case 1: return on_floats("f*", ir::float_multiply, ir::Op::FloatMultiply, a, b);
      case 2: return on_floats("f/", ir::float_divide, ir::Op::FloatDivide, a, b);
      case 3: return on_floats("sqrt", ir::float_sqrt, ir::Op::FloatSqrt, a);
      case 4: return on_floats("int_to_float", ir::int_to_float, ir::Op::IntToFloat, a);
      case 5:
        return apply(
            "round", [&](Expr x) { return ir::float_round(x, type, ir::Rounding(mode)); },
            float_meaning(ir::Op::FloatRound, type, mode), a);
      case 6:
        return apply(
            "convert_to", [&](Expr x) { return ir::float_convert(x, type, other); },
            float_meaning(ir::Op::FloatConvert, other, type.bits), other == type ? constant(0) : a);
      case 7:
        return apply(
            "convert_from", [&](Expr x) { return ir::float_convert(x, other, type); },
            float_meaning(ir::Op::FloatConvert, type, other.bits), other == type ? constant(0) : a);
      case 8:
        return apply(
            "float_to_int", [&](Expr x) { return ir::float_to_int(x, type, magnitude_bits); },
            float_meaning(ir::Op::FloatToInt, type, magnitude_bits), a);
      case 9:
        return apply(
            "f-", [&](Expr x) { return ir::float_negate(x, type); }, [&](Int x) { return x ^ sign; },
            wrapped(a, Type::integer(type.bits, false)));
      default:
        return apply(
            "fabs", [&](Expr x) { return ir::float_abs(x, type); }, [&](Int x) { return x & (sign - 1); }, a);
    }
  }

  Sample read() {
    const Array array = recent(arrays_);
    const Sample at = random_.one_in(4) ? number() : index();
    Sample sample{ir::select(array.expr, at.expr), {}, array.text + "[" + at.text + "]"};
    for (size_t i = 0; i < state_count; ++i) sample.values[i] = array.cell(i, at.values[i]);
    return sample;
  }

  Array next_array() {
    const Array a = recent(arrays_), b = recent(arrays_);
    const Sample at = index(), length = index(), from = index(), p = formula(),
                 value = wrapped(number(), cell_type_);
    const auto covers = [=](size_t i, Int k) {
      return at.values[i] <= k && k < at.values[i] + length.values[i];
    };
    switch (random_.below(7)) {
      case 0:
        return {ir::uniform(value.expr, cell_type_), [=](size_t i, Int) { return value.values[i]; },
                "uniform"};
      case 1:
        return {ir::ite(p.expr, a.expr, b.expr),
                [=](size_t i, Int k) { return (p.values[i] == 1 ? a : b).cell(i, k); }, "ite"};
      case 2:
        return {ir::fill(a.expr, at.expr, length.expr, value.expr),
                [=](size_t i, Int k) { return covers(i, k) ? value.values[i] : a.cell(i, k); },
                "fill." + a.text};
      case 3:
        return {ir::copy(a.expr, at.expr, length.expr, b.expr, from.expr),
                [=](size_t i, Int k) {
                  return covers(i, k) ? b.cell(i, k - at.values[i] + from.values[i]) : a.cell(i, k);
                },
                "copy." + a.text};
      default:
        return {ir::store(a.expr, at.expr, value.expr),
                [=](size_t i, Int k) { return k == at.values[i] ? value.values[i] : a.cell(i, k); },
                "store." + a.text};
    }
  }

  RandomValues random_;
  bool with_floats_;
  Type cell_type_ = integer_type();
  Type float_type_ = any_float_type();
  std::array<ir::Valuation, state_count> states_;
  std::vector<Sample> formulas_;
  std::vector<Sample> numbers_;
  std::vector<Array> arrays_;
};

}  // namespace predicant::testing

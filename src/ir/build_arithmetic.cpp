// Sums, products, quotients and wrap-around.
#include <array>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/linear.h"
#include "ir/node_table.h"

namespace predicant::ir {

using detail::make;

namespace {

Expr add_scaled(Expr a, Expr b, const Integer& factor) {
  if (a.is_constant() && b.is_constant()) return number(a.value() + factor * b.value());
  return detail::weighted_sum(0, std::array{a, b}, std::array<Integer, 2>{1, factor});
}

Expr scale(Expr a, const Integer& factor) {
  return add_scaled(number(0), a, factor);
}

bool is_scaled_term(Expr a) {
  return a.is(Op::Sum) && a.operands().size() == 1 && a.value().is_zero();
}

/// `a` moved into the type by a constant, if one constant does that for all its values.
Expr shift_into(Expr a, Type type) {
  const Bounds& bounds = a.bounds();
  if (!bounds.finite) return {};
  const Integer shift = bounds.low.wrapped(type.bits, type.is_signed) - bounds.low;
  if (bounds.high + shift > type.max()) return {};
  return shift.is_zero() ? a : a + number(shift);
}

/// A simpler expression that is congruent to `a` modulo 2^bits.
Expr reduce_modulo(Expr a, unsigned bits) {
  Linear opened{Linear::of(a).constant, {}};
  for (const auto& [term, factor] : Linear::of(a).terms) {
    const bool redundant_wrap = term.is(Op::Wrap) && term.type().bits >= bits;
    opened.add(Linear::of(redundant_wrap ? term[0] : term), factor);
  }
  if (opened.terms.size() > detail::max_flat_terms) opened = Linear::of(a);
  opened.constant = opened.constant.wrapped(bits, bits > 1);
  for (auto& term : opened.terms) term.second = term.second.wrapped(bits, bits > 1);
  std::erase_if(opened.terms, [](const auto& term) { return term.second.is_zero(); });
  return opened.to_expr();
}

}  // namespace

Expr number(const Integer& value) {
  static std::array<Expr, 4096> recent;  // Much faster to search than the table of all nodes.
  Expr& known = recent[(value.hash() * 0x9e3779b97f4a7c15) >> 52U];
  if (known.empty() || known.value() != value) known = make(Op::Constant, Sort::Int, {}, value);
  return known;
}

Expr operator+(Expr a, Expr b) {
  return add_scaled(a, b, 1);
}
Expr operator-(Expr a, Expr b) {
  return add_scaled(a, b, -1);
}
Expr operator-(Expr a) {
  return scale(a, -1);
}

Expr operator*(Expr a, Expr b) {
  if (a.is_constant()) return scale(b, a.value());
  if (b.is_constant()) return scale(a, b.value());
  if (is_scaled_term(a)) return scale(a[0] * b, a.coefficients()[0]);
  if (is_scaled_term(b)) return scale(a * b[0], b.coefficients()[0]);
  if (a.node()->constant_leaves == 2) return distribute(a, [&](Expr leaf) { return leaf * b; });
  if (b.node()->constant_leaves == 2) return distribute(b, [&](Expr leaf) { return a * leaf; });
  return make(Op::Multiply, Sort::Int, {std::min(a, b), std::max(a, b)});
}

Expr divide(Expr a, Expr b) {
  if (are_small_choices(a, b)) return distribute(a, b, divide);
  if (b.is_constant()) {
    if (b.value().is_zero()) return b;
    if (b.value() < 0) return -divide(a, -b);
    const Linear linear = Linear::of(a);
    const bool exact = (gcd(linear.content(), linear.constant) % b.value()).is_zero();
    if (exact || a.bounds().non_negative()) return floor_divide(a, b.value());
  }
  return make(Op::Divide, Sort::Int, {a, b});
}

Expr remainder(Expr a, Expr b) {
  if (are_small_choices(a, b)) return distribute(a, b, remainder);
  if (b.is_constant()) {
    if (b.value().is_zero()) return a;
    if (b.value() < 0) return remainder(a, -b);
    if (a.bounds().within({1 - b.value(), b.value() - 1})) return a;
    const Linear linear = Linear::of(a);
    if ((gcd(linear.content(), linear.constant) % b.value()).is_zero()) return number(0);
    const auto bits = b.value().exact_log2();
    if (bits && a.bounds().non_negative()) return wrap(a, Type::integer(*bits, false));
  }
  return make(Op::Remainder, Sort::Int, {a, b});
}

Expr floor_divide(Expr a, const Integer& divisor) {
  if (divisor == 1) return a;
  if (a.is_constant()) return number(floor_div(a.value(), divisor));
  if (is_choice(a)) return distribute(a, [&](Expr leaf) { return floor_divide(leaf, divisor); });
  if (a.is(Op::FloorDivide)) return floor_divide(a[0], a.value() * divisor);
  if (const auto bits = divisor.exact_log2(); bits && a.is(Op::Concat) && *bits % a.value().to_int64() == 0) {
    const size_t dropped = std::min<size_t>(*bits / a.value().to_int64(), a.operands().size());
    const auto kept = a.operands().subspan(dropped);
    return concat({kept.begin(), kept.end()}, a.value().to_int64());
  }

  const Linear linear = Linear::of(a);
  Linear whole{floor_div(linear.constant, divisor), {}};
  Linear rest{floor_mod(linear.constant, divisor), {}};
  for (const auto& [term, factor] : linear.terms) {
    if ((factor % divisor).is_zero()) {
      whole.terms.emplace_back(term, factor / divisor);
    } else {
      rest.terms.emplace_back(term, factor);
    }
  }
  if (!whole.terms.empty()) return whole.to_expr() + floor_divide(rest.to_expr(), divisor);
  return make(Op::FloorDivide, Sort::Int, {a}, divisor);
}

Expr floor_modulo(Expr a, const Integer& divisor) {
  if (divisor == 1) return number(0);
  if (const auto bits = divisor.exact_log2()) return wrap(a, Type::integer(*bits, false));
  const Expr modulus = number(divisor);
  const Expr truncated = remainder(a, modulus);
  return truncated.bounds().non_negative() ? truncated : remainder(truncated + modulus, modulus);
}

Expr wrap(Expr a, Type type) {
  type = Type::integer(type.bits, type.is_signed);
  if (const Expr shifted = shift_into(a, type)) return shifted;
  if (is_choice(a)) return distribute(a, [&](Expr leaf) { return wrap(leaf, type); });
  if (a.is(Op::Concat)) {
    const auto piece_bits = static_cast<size_t>(a.value().to_int64());
    const size_t needed = (type.bits + piece_bits - 1) / piece_bits;
    if (needed < a.operands().size()) {
      const auto kept = a.operands().first(needed);
      return wrap(concat({kept.begin(), kept.end()}, piece_bits), type);
    }
  }
  const Expr reduced = reduce_modulo(a, type.bits);
  if (const Expr shifted = shift_into(reduced, type)) return shifted;
  if (is_choice(reduced)) return wrap(reduced, type);
  return make(Op::Wrap, Sort::Int, {reduced}, 0, type);
}

Expr object_of(Expr pointer) {
  return floor_divide(pointer + number(Integer::power_of_two(offset_bits - 1)),
                      Integer::power_of_two(offset_bits));
}

Expr offset_of(Expr pointer) {
  return wrap(pointer, Type::integer(offset_bits, true));
}

Expr pointer_to(Expr object) {
  return scale(object, Integer::power_of_two(offset_bits));
}

}  // namespace predicant::ir

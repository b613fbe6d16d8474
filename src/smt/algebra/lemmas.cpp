#include "smt/algebra/lemmas.h"

#include <algorithm>
#include <unordered_set>

#include "ir/build.h"
#include "ir/linear.h"
#include "ir/walk.h"
#include "smt/algebra/ideal.h"

namespace predicant::smt {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Op;

/// Up to this divisor, each remainder is a case of its own.
constexpr int most_remainders = 16;
constexpr unsigned most_depth = 64;
constexpr size_t most_product_terms = 1024;
constexpr size_t most_tight_bounds = 24;

/// What the model's way to satisfy some formulas passes through.
struct Reasons {
  std::vector<Expr> comparisons, quotients;
  std::set<unsigned> wrap_widths;
};

Reasons reasons_for(const Linearisation& linearisation, std::span<const Expr> formulas,
                    ir::Valuation& model) {
  Reasons reasons;
  std::unordered_set<Expr> seen;
  for (std::vector<Expr> pending(formulas.begin(), formulas.end()); !pending.empty();) {
    const Expr node = pending.back();
    pending.pop_back();
    if (node.sort() == ir::Sort::Array || !seen.insert(node).second) continue;
    std::vector<Expr> below(node.operands().begin(), node.operands().end());
    if (node.is(Op::Variable)) below = linearisation.monomial_of(node).factors();
    if (node.is(Op::Ite)) below = {node[0], node[model.holds(node[0]) ? 1 : 2]};
    if ((node.is(Op::And) || node.is(Op::Or)) && model.holds(node) == node.is(Op::Or)) {
      below = {*std::ranges::find_if(below, [&](Expr part) { return model.holds(part) == node.is(Op::Or); })};
    }
    if (ir::is_comparison(node)) reasons.comparisons.push_back(node);
    if (node.is(Op::FloorDivide) || (node.is(Op::Divide) && node[1].is_constant()))
      reasons.quotients.push_back(node);
    if (node.is(Op::Wrap) && node.type().max() > most_remainders)
      reasons.wrap_widths.insert(node.type().bits);
    pending.insert(pending.end(), below.begin(), below.end());
  }
  return reasons;
}

/// Reads linear forms as polynomials, modulo 2^bits unless `bits` is 0, in the cases that the model picks.
class Algebra {
 public:
  Algebra(const Linearisation& linearisation, const Reasons& reasons, ir::Valuation& model, unsigned bits)
      : linearisation_(linearisation), reasons_(reasons), model_(model), bits_(bits), ideal_(bits) {
    std::vector<Derived> zeros;
    for (const Expr atom : reasons.comparisons) {
      if (atom.is(Op::Equal) && model.holds(atom)) zeros.push_back(as_in_model(atom[0]));
    }
    for (const Expr quotient : reasons.quotients) {
      const Integer& divisor = quotient.is(Op::Divide) ? quotient[1].value() : quotient.value();
      const Expr rest = quotient[0] - ir::number(divisor) * quotient;
      if (divisor <= most_remainders || model(rest).is_zero()) zeros.push_back(as_in_model(rest));
    }
    ideal_.add(std::move(zeros));
  }

  std::vector<Expr> lemmas() { return lemmas_from(ideal_); }

  /// Two bounds may amount to an equality, so each that the model meets exactly is tried as one.
  std::vector<Expr> lemmas_at_tight_bounds() {
    size_t tried = 0;
    for (const Expr atom : reasons_.comparisons) {
      const Integer excess = model_(atom[0]) - atom.value();
      if (!atom.is(Op::LessEqual) || (excess != 0 && excess != 1)) continue;
      if (++tried > most_tight_bounds) break;
      Ideal wider = ideal_;
      wider.add({as_in_model(atom[0])});
      if (std::vector<Expr> found = lemmas_from(wider); !found.empty()) return found;
    }
    return {};
  }

 private:
  std::vector<Expr> lemmas_from(const Ideal& ideal) {
    const auto all = [](const std::set<Expr>& premises) {
      return ir::all_of({premises.begin(), premises.end()});
    };
    if (ideal.contradiction()) return {!all(*ideal.contradiction())};
    std::vector<Expr> found;
    for (const Expr atom : reasons_.comparisons) {
      const Expr term = atom[0] - ir::number(atom.value());
      Derived reduced = expand(term, 0);
      const Integer scale = ideal.reduce(reduced);
      const Expr conclusion = conclude(term, scale, reduced.polynomial);
      if (!model_.holds(conclusion)) found.push_back(ir::implies(all(reduced.premises), conclusion));
    }
    return found;
  }

  /// What follows if `scale * term` is `reduced`.
  Expr conclude(Expr term, const Integer& scale, const Polynomial& reduced) const {
    if (bits_ == 0) {
      const Expr known = linearisation_.known_form(reduced);
      return known.empty() ? ir::boolean(true) : ir::equal(ir::number(scale) * term, known);
    }
    if (!reduced.is_zero()) return ir::boolean(true);
    const Expr modulus = ir::number(Integer::power_of_two(bits_));
    return ir::any_of(
        {ir::equal(term, ir::number(0)), ir::less_equal(modulus, term), ir::less_equal(term, -modulus)});
  }

  /// Zero if the term has the value that the model gives it.
  Derived as_in_model(Expr term) {
    const Expr value = ir::number(model_(term));
    return given(ir::equal(term, value), term - value, 0);
  }

  Derived given(Expr premise, Expr term, unsigned depth) {
    Derived result = expand(term, depth);
    result.premises.insert(premise);
    return result;
  }

  /// A polynomial that is the term wherever its premises hold.
  const Derived& expand(Expr term, unsigned depth) {
    if (const auto found = expanded_.find(term); found != expanded_.end()) return found->second;
    std::optional<Derived> opened = depth < most_depth ? open(term, depth + 1) : std::nullopt;
    return expanded_[term] = opened ? *std::move(opened) : Derived{Polynomial(Monomial(term))};
  }

  std::optional<Derived> open(Expr term, unsigned depth) {
    if (term.is_constant() || term.is(Op::Sum)) return open_sum(ir::Linear::of(term), depth);
    if (term.is(Op::Ite)) {
      return model_.holds(term[0]) ? given(term[0], term[1], depth) : given(!term[0], term[2], depth);
    }
    if (term.is(Op::Wrap) && bits_ != 0 && term.type().bits >= bits_) return expand(term[0], depth);
    if (term.is(Op::Wrap) || term.is(Op::Remainder)) {
      const bool has_few_values = term.bounds().within({-most_remainders, most_remainders});
      const Expr simpler = has_few_values ? ir::number(model_(term)) : term[0];
      if (model_(term) == model_(simpler)) return given(ir::equal(term, simpler), simpler, depth);
    }
    const Monomial monomial = linearisation_.monomial_of(term);
    return monomial.degree() > 1 ? open_product(monomial, depth) : std::nullopt;
  }

  Derived open_sum(const ir::Linear& sum, unsigned depth) {
    Derived result{Polynomial({}, sum.constant)};
    for (const auto& [term, factor] : sum.terms) {
      const Derived& part = expand(term, depth);
      result.polynomial.add(part.polynomial, factor);
      result.premises.insert(part.premises.begin(), part.premises.end());
    }
    return result;
  }

  std::optional<Derived> open_product(const Monomial& monomial, unsigned depth) {
    Derived result{Polynomial({}, 1)};
    for (const Expr factor : monomial.factors()) {
      const Derived& part = expand(factor, depth);
      if (result.polynomial.terms().size() * part.polynomial.terms().size() > most_product_terms) return {};
      result.polynomial = result.polynomial * part.polynomial;
      result.premises.insert(part.premises.begin(), part.premises.end());
    }
    return result;
  }

  const Linearisation& linearisation_;
  const Reasons& reasons_;
  ir::Valuation& model_;
  unsigned bits_;
  Ideal ideal_;
  std::unordered_map<Expr, Derived> expanded_;
};

/// `(a - x) * (b - y)` has the sign that its factors give it.
Expr tangent(const Linearisation::Product& product, const Integer& x, const Integer& y) {
  const Expr zero = ir::number(0);
  const Expr across = product.a - ir::number(x), along = product.b - ir::number(y);
  const Expr area =
      product.result - ir::number(y) * product.a - ir::number(x) * product.b + ir::number(x * y);
  const auto same_sign = [&](Expr u, Expr v) {
    return (ir::less_equal(zero, u) && ir::less_equal(zero, v)) ||
           (ir::less_equal(u, zero) && ir::less_equal(v, zero));
  };
  return ir::implies(same_sign(across, along), ir::less_equal(zero, area)) &&
         ir::implies(same_sign(across, -along), ir::less_equal(area, zero));
}

}  // namespace

std::vector<Expr> algebraic_lemmas(const Linearisation& linearisation, std::span<const Expr> formulas,
                                   ir::Valuation& model) {
  const Reasons reasons = reasons_for(linearisation, formulas, model);
  // A lemma modulo 2^n comes first, since it holds however often the operands wrap.
  std::vector<unsigned> widths(reasons.wrap_widths.rbegin(), reasons.wrap_widths.rend());
  widths.push_back(0);
  std::vector<Algebra> algebras;
  for (const unsigned bits : widths) {
    std::vector<Expr> found = algebras.emplace_back(linearisation, reasons, model, bits).lemmas();
    if (!found.empty()) return found;
  }
  for (Algebra& algebra : algebras) {
    if (std::vector<Expr> found = algebra.lemmas_at_tight_bounds(); !found.empty()) return found;
  }
  return {};
}

std::vector<Expr> tangent_lemmas(const Linearisation& linearisation, ir::Valuation& model) {
  std::vector<Expr> general, particular;
  for (const Linearisation::Product& product : linearisation.products()) {
    const Integer a = model(product.a), b = model(product.b);
    if (model(product.result) == a * b) continue;
    particular.push_back(tangent(product, a, b));
    for (const auto& [x, y] : {std::pair{0, 0}, {0, 1}, {1, 0}}) {
      const Expr lemma = tangent(product, x, y);
      if (model.holds(lemma)) continue;
      general.push_back(lemma);
      break;
    }
  }
  return general.empty() ? particular : general;
}

}  // namespace predicant::smt

#include "smt/algebra/ideal.h"

#include <algorithm>

namespace predicant::smt {
namespace {

using ir::Integer;

constexpr unsigned most_candidates = 120;
constexpr unsigned most_cancellations = 400;
constexpr size_t most_terms = 200;
constexpr unsigned most_coefficient_bits = 400;

/// Cancels the term `coefficient * monomial` of `p` with a multiple of `zero`. Returns what `p` was scaled
/// by.
Integer cancel(Derived& p, const Monomial& monomial, const Integer& coefficient, const Derived& zero) {
  const Integer& leading = zero.polynomial.leading_coefficient();
  const Integer common = gcd(leading, coefficient) * leading.sign();
  const Integer scale = leading / common;
  if (scale != 1) p.polynomial.map_coefficients([&](const Integer& old) { return old * scale; });
  p.polynomial.add(zero.polynomial, -coefficient / common, monomial.without(zero.polynomial.leader()));
  p.premises.insert(zero.premises.begin(), zero.premises.end());
  return scale;
}

bool is_unwieldy(const Polynomial& p) {
  return p.terms().size() > most_terms ||
         (!p.is_zero() && p.leading_coefficient().bit_length() > most_coefficient_bits);
}

}  // namespace

void Ideal::trim(Polynomial& p) const {
  if (bits_ != 0) p.map_coefficients([&](const Integer& old) { return old.wrapped(bits_, true); });
}

Integer Ideal::reduce(Derived& p) const {
  Integer scale = 1;
  trim(p.polynomial);
  auto term = p.polynomial.terms().begin();
  for (unsigned done = 0; term != p.polynomial.terms().end() && done < most_cancellations;) {
    const Monomial monomial = term->first;
    const Integer coefficient = term->second;
    const auto zero = std::ranges::find_if(basis_, [&](const Derived& candidate) {
      const Integer& leading = candidate.polynomial.leading_coefficient();
      return candidate.polynomial.leader().divides(monomial) &&
             (bits_ == 0 || (leading / gcd(leading, coefficient)).bit(0));
    });
    if (zero != basis_.end()) {
      scale *= cancel(p, monomial, coefficient, *zero);
      trim(p.polynomial);
      if (is_unwieldy(p.polynomial)) break;
      ++done;
    }
    term = p.polynomial.terms().upper_bound(monomial);
  }
  return scale;
}

/// Whether some number divides the modulus and every coefficient but the constant.
bool Ideal::is_impossible(const Polynomial& zero) const {
  Integer divisor = bits_ == 0 ? 0 : Integer::power_of_two(bits_);
  for (const auto& [monomial, coefficient] : zero.terms()) {
    if (monomial.degree() == 0) return divisor.is_zero() || !(coefficient % divisor).is_zero();
    divisor = gcd(divisor, coefficient);
  }
  return false;
}

void Ideal::add(std::vector<Derived> zeros) {
  size_t degree = 0;
  for (const Derived& zero : basis_) degree = std::max(degree, zero.polynomial.degree());
  std::multimap<Monomial, Derived> pending;
  for (Derived& zero : zeros) {
    if (zero.polynomial.is_zero()) continue;
    degree = std::max(degree, zero.polynomial.degree());
    const Monomial leader = zero.polynomial.leader();
    pending.emplace(leader, std::move(zero));
  }
  const size_t budget = pending.size() + most_candidates;
  for (size_t i = 0; i < budget && !pending.empty() && !contradiction_; ++i) {
    Derived zero = std::move(pending.extract(pending.begin()).mapped());
    reduce(zero);
    if (is_impossible(zero.polynomial)) {
      contradiction_ = std::move(zero.premises);
    } else if (!zero.polynomial.is_zero() && !is_unwieldy(zero.polynomial)) {
      admit(std::move(zero), degree + 1, pending);
    }
  }
}

/// Puts it in the basis, and queues what it yields with each member whose leader shares a factor with its
/// own.
void Ideal::admit(Derived zero, size_t most_degree, std::multimap<Monomial, Derived>& pending) {
  if (bits_ == 0) {
    Integer content;
    for (const auto& [monomial, coefficient] : zero.polynomial.terms()) content = gcd(content, coefficient);
    zero.polynomial.map_coefficients([&](const Integer& old) { return old / content; });
  }
  const Monomial leader = zero.polynomial.leader();
  for (const Derived& other : basis_) {
    const Monomial missing = leader.without(other.polynomial.leader());
    const Monomial both = other.polynomial.leader() * missing;
    if (missing == leader || both.degree() > most_degree) continue;
    Derived combined{{}, other.premises};
    combined.polynomial.add(other.polynomial, 1, missing);
    cancel(combined, both, other.polynomial.leading_coefficient(), zero);
    if (combined.polynomial.is_zero()) continue;
    // One that merely restates a member in simpler terms goes first, so that the budget cannot cut it off.
    pending.emplace(missing.degree() == 0 ? Monomial() : both, std::move(combined));
  }
  basis_.push_back(std::move(zero));
}

}  // namespace predicant::smt

// The Buchberger-Möller algorithm (1982). Monomials are taken in order, each as the vector of its values in
// the states. One that depends on those before it gives an equality. The elimination works modulo a prime, so
// numbers do not grow, and small fractions are recovered from their residues.
#include "engines/guessing/equalities.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

namespace predicant::engines {
namespace {

using ir::Integer;
using smt::Monomial;
using smt::Polynomial;
using Residues = std::vector<uint64_t>;

constexpr uint64_t prime = (uint64_t{1} << 61) - 1;
constexpr size_t most_states = 260;
constexpr size_t most_monomials = 220;
/// With fewer states to spare, an equality is likely to be an accident.
constexpr size_t spare_states = 4;
constexpr size_t most_terms = 12;
constexpr int64_t largest_coefficient = 1 << 24;

uint64_t times(uint64_t a, uint64_t b) {
  const unsigned __int128 product = static_cast<unsigned __int128>(a) * b;
  const uint64_t folded = static_cast<uint64_t>(product & prime) + static_cast<uint64_t>(product >> 61);
  return folded >= prime ? folded - prime : folded;
}

uint64_t inverse(uint64_t a) {
  uint64_t result = 1;
  for (uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, a = times(a, a)) {
    if (exponent % 2 == 1) result = times(result, a);
  }
  return result;
}

/// The denominator of the fraction with a small numerator that has this residue, by Euclid's algorithm.
int64_t denominator_of(uint64_t residue) {
  std::pair<int64_t, int64_t> before{prime, 0}, now{residue, 1};
  while (now.first > largest_coefficient) {
    const int64_t quotient = before.first / now.first;
    before = std::exchange(now, {before.first - quotient * now.first, before.second - quotient * now.second});
  }
  return std::abs(now.second);
}

class Fit {
 public:
  explicit Fit(const Samples& samples) {
    std::vector<const Samples::State*> all, chosen;
    for (const Samples::State& state : samples.plain) all.push_back(&state);
    std::ranges::sample(all, std::back_inserter(chosen), most_states, std::mt19937());
    states_ = chosen.size();
    for (size_t i = 0; i < samples.variables.size(); ++i) {
      Residues& column = columns_[samples.variables[i]];
      for (const Samples::State* state : chosen) column.push_back(floor_mod((*state)[i], prime).to_int64());
    }
  }

  std::vector<Polynomial> run(size_t most_degree) {
    std::set<Monomial> level{Monomial()};
    for (size_t degree = 0; degree <= most_degree && !level.empty(); ++degree) {
      std::set<Monomial> next;
      for (const Monomial& monomial : level) {
        if (std::ranges::any_of(leaders_, [&](const Monomial& leader) { return leader.divides(monomial); }))
          continue;
        if (rows_.size() >= most_monomials || (degree > 1 && rows_.size() + spare_states >= states_))
          return found_;
        if (!is_independent(monomial)) continue;
        for (const auto& [variable, column] : columns_) next.insert(monomial * Monomial(variable));
      }
      level = std::move(next);
    }
    return found_;
  }

 private:
  /// A combination of monomials: first its value in each state, then its coefficients. It is 1 at the pivot.
  struct Row {
    Monomial last;
    Residues entries;
    size_t pivot;
  };

  bool is_independent(const Monomial& monomial) {
    Residues entries(states_, 1);
    for (const ir::Expr factor : monomial.factors()) {
      std::ranges::transform(entries, columns_.at(factor), entries.begin(), times);
    }
    entries.resize(states_ + rows_.size());
    entries.push_back(1);
    for (const Row& row : rows_) {
      if (entries[row.pivot] == 0) continue;
      const uint64_t factor = prime - entries[row.pivot];
      for (size_t i = row.pivot; i < row.entries.size(); ++i) {
        entries[i] += times(factor, row.entries[i]);
        if (entries[i] >= prime) entries[i] -= prime;
      }
    }
    const size_t pivot = std::ranges::find_if(entries, std::identity()) - entries.begin();
    if (pivot >= states_) {
      leaders_.push_back(monomial);
      recover(monomial, std::span(entries).subspan(states_));
      return false;
    }
    const uint64_t scale = inverse(entries[pivot]);
    for (uint64_t& entry : entries) entry = times(entry, scale);
    rows_.push_back({monomial, std::move(entries), pivot});
    return true;
  }

  void recover(const Monomial& leader, std::span<const uint64_t> coefficients) {
    int64_t scale = 1;
    for (const uint64_t coefficient : coefficients) {
      const int64_t denominator = denominator_of(times(coefficient, scale));
      if (denominator > largest_coefficient / scale) return;
      scale *= denominator;
    }
    Polynomial polynomial;
    for (size_t i = 0; i < coefficients.size(); ++i) {
      const uint64_t whole = times(coefficients[i], scale);
      polynomial.add(i < rows_.size() ? rows_[i].last : leader,
                     whole > prime / 2 ? Integer(whole) - prime : whole);
    }
    if (polynomial.terms().size() <= most_terms) found_.push_back(std::move(polynomial));
  }

  size_t states_ = 0;
  std::map<ir::Expr, Residues> columns_;
  std::vector<Row> rows_;
  std::vector<Monomial> leaders_;
  std::vector<Polynomial> found_;
};

}  // namespace

std::vector<Polynomial> fit_equalities(const Samples& samples, size_t most_degree) {
  if (samples.plain.empty()) return {};
  return Fit(samples).run(most_degree);
}

}  // namespace predicant::engines

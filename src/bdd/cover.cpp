// Irredundant sums of products, by Minato and Morreale's recursion on an interval of functions. For the top
// variable it covers what needs the negative literal, then what needs the positive one, and then what is
// left by cubes that need neither.
#include <algorithm>

#include "bdd/bdd.h"

namespace predicant::bdd {
namespace {

std::pair<Bdd, Bdd> cofactors(const Bdd& function, unsigned variable) {
  if (function.top_variable() != variable) return {function, function};
  return {function.low(), function.high()};
}

/// Appends `prefix` times each cube of a function between `lower` and `upper`, and returns that function.
Bdd cover_between(const Bdd& lower, const Bdd& upper, Bdd::Cube& prefix, std::vector<Bdd::Cube>& cubes) {
  if (lower.is_false()) return lower;
  if (upper.is_true()) {
    cubes.push_back(prefix);
    return upper;
  }
  const unsigned top = std::min(lower.top_variable(), upper.top_variable());
  const auto [lower0, lower1] = cofactors(lower, top);
  const auto [upper0, upper1] = cofactors(upper, top);
  prefix.emplace_back(top, false);
  const Bdd negative = cover_between(lower0 & (!upper1), upper0, prefix, cubes);
  prefix.back().second = true;
  const Bdd positive = cover_between(lower1 & (!upper0), upper1, prefix, cubes);
  prefix.pop_back();
  const Bdd uncovered = (lower0 & (!negative)) | (lower1 & (!positive));
  const Bdd neither = cover_between(uncovered, upper0 & upper1, prefix, cubes);
  return Bdd::ite(Bdd::variable(top), positive, negative) | neither;
}

}  // namespace

std::vector<Bdd::Cube> Bdd::cover(const Bdd& care) const {
  Cube prefix;
  std::vector<Cube> cubes;
  cover_between(*this & care, *this | (!care), prefix, cubes);
  return cubes;
}

}  // namespace predicant::bdd

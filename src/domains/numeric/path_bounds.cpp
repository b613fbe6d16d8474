#include "domains/numeric/path_bounds.h"

#include <algorithm>

#include "domains/numeric/octagon.h"
#include "ir/build.h"
#include "ir/walk.h"

namespace predicant::domains {
namespace {

using ir::Bounds;
using ir::Expr;
using ir::Integer;
using ir::Linear;
using ir::Op;

bool is_bounded(const Linear& form) {
  return std::ranges::all_of(form.terms, [](const auto& term) { return term.first.bounds().finite; });
}

Linear combination(Linear form, const Linear& other, const Integer& factor) {
  form.add(other, factor);
  return form;
}

Integer least(const Integer& factor, const Bounds& bounds) {
  return factor * (factor > 0 ? bounds.low : bounds.high);
}

Integer least(const Linear& form, BoxEvaluator& evaluator) {
  Integer sum = form.constant;
  for (const auto& [term, factor] : form.terms) sum += least(factor, evaluator.bounds(term));
  return sum;
}

/// An octagon whose dimensions are terms.
class TermOctagon {
 public:
  TermOctagon(std::vector<Expr> terms, BoxEvaluator& evaluator)
      : terms_(std::move(terms)), evaluator_(evaluator), octagon_(intervals()) {}

  /// Takes from `form <= 0` what it says about each two terms of equal weight.
  void assume(const Linear& form) {
    const std::vector<Summand> summands = summands_of(form);
    if (summands.size() < 2) return;
    const Integer slack = -least(form, evaluator_);
    for (size_t i = 0; i < summands.size(); ++i) {
      for (const Summand& other : std::span(summands).first(i)) {
        if (other.weight != summands[i].weight) continue;
        octagon_.constrain(
            summands[i].side, other.side,
            ir::floor_div(slack, other.weight) + lowest(summands[i].side) + lowest(other.side));
      }
    }
  }

  bool close() { return octagon_.close(); }

  Bounds bounds(const Linear& form) {
    if (!is_bounded(form)) return {.finite = false};
    return {-greatest(combination({}, form, -1)), greatest(form)};
  }

 private:
  struct Summand {
    Octagon::Side side;
    Integer weight;
  };

  std::vector<Bounds> intervals() {
    std::vector<Bounds> all;
    for (const Expr term : terms_) all.push_back(evaluator_.bounds(term));
    return all;
  }

  Integer lowest(Octagon::Side side) {
    return least(side % 2 == 0 ? 1 : -1, evaluator_.bounds(terms_[side / 2]));
  }

  std::vector<Summand> summands_of(const Linear& form) const {
    std::vector<Summand> summands;
    for (const auto& [term, factor] : form.terms) {
      const auto found = std::ranges::find(terms_, term);
      if (found != terms_.end())
        summands.push_back({Octagon::side(found - terms_.begin(), factor < 0), abs(factor)});
    }
    return summands;
  }

  /// Begins with the bound of each term, and then pairs terms off, those first whose relation gains most.
  Integer greatest(const Linear& form) {
    Integer sum = form.constant;
    for (const auto& [term, factor] : form.terms) {
      if (std::ranges::count(terms_, term) == 0) sum -= least(-factor, evaluator_.bounds(term));
    }
    std::vector<Summand> summands = summands_of(form);
    for (const Summand& summand : summands) sum += summand.weight * octagon_.limit(summand.side);
    for (;;) {
      Integer best;
      std::pair<Summand*, Summand*> pair;
      for (size_t i = 0; i < summands.size(); ++i) {
        Summand& a = summands[i];
        for (Summand& b : std::span(summands).first(i)) {
          const Integer gain =
              std::min(a.weight, b.weight) *
              (octagon_.limit(a.side) + octagon_.limit(b.side) - octagon_.limit(a.side, b.side));
          if (gain <= best) continue;
          best = gain;
          pair = {&a, &b};
        }
      }
      if (best.is_zero()) return sum;
      sum -= best;
      const Integer used = std::min(pair.first->weight, pair.second->weight);
      pair.first->weight -= used;
      pair.second->weight -= used;
    }
  }

  std::vector<Expr> terms_;
  BoxEvaluator& evaluator_;
  Octagon octagon_;
};

}  // namespace

PathBounds::PathBounds(Box before, const std::vector<Expr>& literals) : box_(std::move(before)) {
  for (const Box::Entry& entry : box_.entries()) {
    if (entry.term.is(Op::Sum)) add_interval(entry.term, entry.bounds());
  }
  for (const Expr literal : literals) {
    const Expr atom = literal.is(Op::Not) ? literal[0] : literal;
    if (!ir::is_comparison(atom) || !atom[0].bounds().finite) continue;
    const Bounds& all = atom[0].bounds();
    if (atom == literal) {
      add_interval(atom[0], {atom.is(Op::Equal) ? atom.value() : all.low, atom.value()});
    } else if (atom.is(Op::LessEqual) || atom.value() == all.low) {
      add_interval(atom[0], {atom.value() + 1, all.high});
    }
  }
}

void PathBounds::add_interval(Expr term, const Bounds& bounds) {
  const Linear form = Linear::flattened(term);
  if (!is_bounded(form)) return;
  if (bounds.high < term.bounds().high) constraints_.push_back(combination({-bounds.high}, form, 1));
  if (bounds.low > term.bounds().low) constraints_.push_back(combination({bounds.low}, form, -1));
}

bool PathBounds::propagate() {
  constexpr unsigned most_rounds = 4;
  for (unsigned round = 0; round < most_rounds; ++round) {
    const Box before = box_;
    BoxEvaluator evaluator(before);
    for (const Linear& constraint : constraints_) {
      const Integer slack = -least(constraint, evaluator);
      if (slack < 0) return false;
      for (const auto& [term, factor] : constraint.terms) {
        const Bounds& was = evaluator.bounds(term);
        const Integer width = slack / abs(factor);
        if (width >= was.high - was.low) continue;
        if (!box_.restrict(
                term, factor > 0 ? Bounds{was.low, was.low + width} : Bounds{was.high - width, was.high})) {
          return false;
        }
      }
    }
    if (box_ == before) break;
  }
  return true;
}

/// The terms of the forms, and then those that constraints tie to them.
std::vector<Expr> PathBounds::dimensions_for(const std::vector<Linear>& forms) const {
  constexpr size_t most_dimensions = 14;
  std::vector<Expr> terms;
  const auto add = [&](const Linear& form) {
    for (const auto& [term, factor] : form.terms) {
      if (terms.size() < most_dimensions && term.bounds().finite && std::ranges::count(terms, term) == 0) {
        terms.push_back(term);
      }
    }
  };
  std::ranges::for_each(forms, add);
  for (size_t i = 0; i < terms.size() && terms.size() < most_dimensions; ++i) {
    for (const Linear& constraint : constraints_) {
      if (!constraint.coefficient(terms[i]).is_zero()) add(constraint);
    }
  }
  return terms;
}

bool PathBounds::relate(const Pack& pack, const encode::Store& values, BoxEvaluator& evaluator,
                        Box& result) const {
  std::vector<Linear> forms;
  for (const Expr variable : pack) forms.push_back(Linear::flattened(values.get(variable)));
  TermOctagon octagon(dimensions_for(forms), evaluator);
  for (const Linear& constraint : constraints_) octagon.assume(constraint);
  bool is_possible = octagon.close();
  for (size_t i = 0; i < pack.size() && is_possible; ++i) {
    is_possible = result.restrict(pack[i], octagon.bounds(forms[i]));
    for (size_t j = 0; j < i && is_possible; ++j) {
      is_possible = result.restrict(pack[j] + pack[i], octagon.bounds(combination(forms[j], forms[i], 1))) &&
                    result.restrict(pack[j] - pack[i], octagon.bounds(combination(forms[j], forms[i], -1)));
    }
  }
  return is_possible;
}

std::optional<Box> PathBounds::after(const std::vector<Pack>& packs, const encode::Store& values,
                                     bool relational) {
  if (!propagate()) return std::nullopt;
  BoxEvaluator evaluator(box_);
  Box result;
  for (const Pack& pack : packs) {
    for (const Expr variable : pack) {
      if (!result.restrict(variable, evaluator.bounds(values.get(variable)))) return std::nullopt;
    }
    if (relational && !relate(pack, values, evaluator, result)) return std::nullopt;
  }
  return result;
}

}  // namespace predicant::domains

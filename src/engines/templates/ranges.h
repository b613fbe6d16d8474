#pragma once

#include "engines/templates/table.h"
#include "ir/build.h"

namespace predicant::engines::templates {

/// `\forall indices; guard ==> fact`
struct Conjecture {
  Fact fact;
  std::vector<ir::Expr> guard;

  ir::Expr formula() const { return quantify(ir::all_of(guard), fact.formula()); }
  ir::Expr quantify(ir::Expr premise, ir::Expr conclusion) const;
};

/// A conjunct of a guard, and the points of a table that it lets through.
struct Limit {
  ir::Expr predicate;
  Points points;
};

/// The guards for the facts of one shape. Each has one of each kind; `true` is the first proviso, and is all
/// that limits a Scalar at either end.
struct Limits {
  Limits(const Vocabulary& vocabulary, const Table& table, Fact::Shape shape);

  std::vector<ir::Expr> guard(const Limit& lower, const Limit& upper, const Limit& proviso) const;

  Fact::Shape shape;
  std::vector<Limit> lowers, uppers, provisos;
};

}  // namespace predicant::engines::templates

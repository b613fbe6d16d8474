// Verification conditions in the style of ESC/Java and Boogie. A loop is replaced by its invariant: that is
// to be shown on entry, what the loop writes is forgotten, the invariant is assumed, and it is to be shown
// again after one round. All else that is known before the loop stays known. A call of a function that is
// proved separately is replaced by its contract in the same way. Other calls are followed into.
//
// Where a jump leads into the middle of a loop, what was known before the loop says nothing of its head. Such
// a function is cut at each head, as by Floyd: a path starts there with only the invariant and the
// precondition.
//
// The invariants and contracts themselves are left open, so that one encoding serves every candidate.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "encode/store.h"
#include "ir/program.h"

namespace predicant::encode {

/// A place that carries a formula. The formula may use the globals, the function's locals, and the
/// ir::old_value() of parameters and globals; but a Pre has no locals other than the parameters, and a Post
/// none other than the result.
struct Anchor {
  enum class Kind : uint8_t { Loop, Pre, Post };

  Kind kind = Kind::Loop;
  ir::Site site;  ///< The loop's head, or the function's entry or exit.

  static Anchor pre(ir::FunctionId function) { return {Kind::Pre, {function, ir::Function::entry}}; }
  static Anchor post(ir::FunctionId function) { return {Kind::Post, {function, ir::Function::exit}}; }
  auto operator<=>(const Anchor&) const = default;
};

/// An anchor's formula in some state: `values.evaluate(formula)`.
struct Application {
  Anchor anchor;
  Store values;
};

struct Premise : Application {
  ir::Expr marker;  ///< A Bool symbol that stands for the application in `Obligation::reached`.
};

/// Wherever `reached` holds, with each marker implying its premise, the goal has to.
struct Obligation {
  ir::FunctionId function = 0;  ///< That is being proved.
  ir::Expr reached;
  std::vector<Premise> premises;
  std::optional<Application> goal;  ///< None stands for false: `reached` leads to an error location.
  bool comes_round = false;         ///< For a loop: whether this is the step, and not the entry.
  ir::Position position;            ///< Without a goal: of the error.
};

/// For the start function and for each of the `separate` functions that it can reach, in the order of
/// execution. Else the reason why there are none: a recursive function is not separate, a jump leads into the
/// middle of a loop in one that is followed into, or following the calls makes too many.
std::variant<std::vector<Obligation>, std::string> obligations_of(const ir::Program& program,
                                                                  const std::set<ir::FunctionId>& separate);
/// The same for these formulas alone: of the old values, only theirs are bound.
std::variant<std::vector<Obligation>, std::string> obligations_of(const ir::Program& program,
                                                                  const std::set<ir::FunctionId>& separate,
                                                                  const std::map<Anchor, ir::Expr>& formulas);

/// Whether a formula at the anchor may mention the variable.
bool is_in_scope(const ir::Program& program, Anchor anchor, ir::Expr variable);

}  // namespace predicant::encode

#include "check/annotations.h"

#include <algorithm>

#include "check/machine/machine.h"
#include "check/proof_invariants.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "smt/instances.h"

namespace predicant::check {
namespace {

using encode::Anchor;
using ir::Expr;

/// Further than any engine looks. The nearest instances are tried first, so this costs a right proof nothing.
constexpr unsigned reach = 6;
constexpr std::chrono::seconds time_for_obligation{30};

Verdict refuse(const std::string& why) {
  return {.reason = "the proof was not confirmed: " + why};
}

bool is_well_formed(const ir::Program& program, Anchor anchor, Expr formula) {
  const auto is_unlowered = [](Expr node) {
    return node.op() >= ir::Op::AnyCell && !node.is(ir::Op::ForAll);
  };
  return formula.sort() == ir::Sort::Bool && std::ranges::none_of(ir::nodes_of(formula), is_unlowered) &&
         std::ranges::all_of(ir::variables_of(formula),
                             [&](Expr variable) { return encode::is_in_scope(program, anchor, variable); });
}

smt::Answer find_counterexample(const encode::Obligation& obligation, const Annotations& annotations) {
  const auto formula_of = [&](const encode::Application& application) {
    const auto found = annotations.formulas.find(application.anchor);
    return found == annotations.formulas.end() ? ir::boolean(true)
                                               : application.values.evaluate(found->second);
  };
  const Expr goal = obligation.goal ? formula_of(*obligation.goal) : ir::boolean(false);
  for (const Expr part : ir::conjuncts_of(goal)) {
    const auto solver = smt::make_instantiating_solver(reach);
    solver->set_time_limit(time_for_obligation);
    solver->add(obligation.reached && !part);
    for (const encode::Premise& premise : obligation.premises)
      solver->add(ir::implies(premise.marker, formula_of(premise)));
    if (const smt::Answer answer = solver->check({}); answer != smt::Answer::Unsat) return answer;
  }
  return smt::Answer::Unsat;
}

std::vector<Invariant> invariants_of(const ir::Program& program, const Annotations& annotations) {
  std::vector<Invariant> invariants;
  for (const auto& [anchor, formula] : annotations.formulas) {
    const ir::Function& function = program.functions[anchor.site.function];
    if (function.is_model) continue;
    if (anchor.kind == Anchor::Kind::Loop)
      invariants.push_back({anchor.site, position_of(program, anchor.site), formula});
    if (anchor.kind == Anchor::Kind::Post && formula != function.contract.postcondition)
      invariants.push_back({anchor.site, function.position, formula, true});
  }
  sort_by_position(invariants);
  return invariants;
}

}  // namespace

std::string describe_failure(const ir::Program& program, const encode::Obligation& obligation) {
  if (!obligation.goal)
    return "the check" + at_line(obligation.position) + " does not follow from the invariants";
  const Anchor anchor = obligation.goal->anchor;
  if (anchor.kind == Anchor::Kind::Loop) {
    return "the invariant" + at_line(position_of(program, anchor.site)) +
           (obligation.comes_round ? " is not shown to be inductive" : " is not shown to hold on entry");
  }
  const ir::Function& function = program.functions[anchor.site.function];
  return std::string(anchor.kind == Anchor::Kind::Pre ? "the precondition" : "the postcondition") + " of '" +
         function.name + "'" + at_line(function.position) + " is not shown to hold";
}

Verdict check_annotations(const ir::Program& program, const Annotations& annotations) {
  if (annotations.separate.contains(program.start)) return refuse("it gives the start a contract");
  const auto obligations = encode::obligations_of(program, annotations.separate);
  if (const auto* obstacle = std::get_if<std::string>(&obligations)) return refuse(*obstacle);
  for (const auto& [anchor, formula] : annotations.formulas) {
    if (!is_well_formed(program, anchor, formula))
      return refuse("it has a malformed formula" + at_line(position_of(program, anchor.site)));
  }
  for (const encode::Obligation& obligation : std::get<0>(obligations)) {
    if (find_counterexample(obligation, annotations) != smt::Answer::Unsat)
      return refuse(describe_failure(program, obligation));
  }
  return {
      .kind = Verdict::Kind::True,
      .annotations = std::make_shared<const Annotations>(annotations),
      .invariants = invariants_of(program, annotations),
      .method =
          "A fresh solver showed, from instances of the quantifiers alone, that the invariants and contracts "
          "hold and exclude every error."};
}

}  // namespace predicant::check

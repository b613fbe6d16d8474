#include "check/induction.h"

#include "encode/inductive_unroller.h"
#include "ir/build.h"
#include "smt/algebra/algebraic_solver.h"

namespace predicant::check {

using ir::Expr;

InductionOutcome check_induction(const ir::Program& program, const Induction& induction,
                                 std::chrono::milliseconds limit) {
  const auto refuse = [](const std::string& why) {
    return Verdict{.reason = "the induction was not confirmed: " + why};
  };
  std::map<encode::Point, const Proof::Case*> cases;
  for (const Proof::Case& claim : induction.invariants.cases) {
    if (!cases.emplace(claim.point, &claim).second) return {refuse("it has two invariants for one point")};
  }
  const auto knowledge = [&](const encode::Point& head, encode::Store& values) {
    const auto found = cases.find(head);
    if (found == cases.end()) return ir::boolean(true);
    found->second->known.for_each([&](Expr variable, Expr value) { values.set(variable, value); });
    return values.evaluate(found->second->formula);
  };
  const Expr fails =
      encode::InductiveUnroller(program).unroll(induction.depth, induction.counted_rounds, knowledge);
  const auto solver = smt::make_algebraic_solver(smt::Effort::Algebra);
  solver->set_time_limit(limit);
  solver->add(fails);
  const smt::Answer answer = solver->check({});
  const std::string depth = std::to_string(induction.depth);
  if (answer == smt::Answer::Unknown) return {refuse("depth " + depth + " is too hard for the solver"), true};
  if (answer == smt::Answer::Sat) return {refuse("depth " + depth + " allows an error")};

  auto invariants = check_invariants(program, induction.invariants);
  if (auto* refusal = std::get_if<Verdict>(&invariants)) return {std::move(*refusal)};
  return {
      {.kind = Verdict::Kind::True,
       .invariants = std::get<std::vector<Invariant>>(std::move(invariants)),
       .method = "A fresh solver showed that the invariants are inductive, and that with them the absence "
                 "of errors follows by k-induction for k = " +
                 depth + "."}};
}

}  // namespace predicant::check

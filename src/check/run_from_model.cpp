#include "check/run_from_model.h"

namespace predicant::check {

Run run_from_model(const ir::Program& program, std::span<const encode::ChoicePoint> choices,
                   ir::Valuation& model) {
  const auto value_of = [&](ir::Expr expr) {
    return expr.sort() == ir::Sort::Array ? Run::Value{.cells = model.cells(expr)} : Run::Value{model(expr)};
  };
  Run run;
  for (const encode::ChoicePoint& choice : choices) {
    if (!model.holds(choice.guard)) continue;
    if (choice.unassigned) {
      Run::Value value = value_of(choice.value);
      if (!value.scalar.is_zero() || !value.cells.empty()) run.initial.try_emplace(choice.unassigned, value);
    } else {
      run.choices[choice.site].push_back(value_of(choice.value));
    }
  }
  for (const ir::Expr variable : program.variables) run.initial.try_emplace(variable, value_of(variable));
  return run;
}

}  // namespace predicant::check

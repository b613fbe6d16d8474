#include "boolean/validate.h"

#include <set>
#include <stdexcept>
#include <string_view>

#include "boolean/footprint.h"

namespace predicant::boolean {
namespace {

bool has_right_operands(const Expr& expr) {
  switch (expr.op) {
    case Op::Not: return expr.operands.size() == 1;
    case Op::And:
    case Op::Or:
    case Op::Xor: return expr.operands.size() >= 2;
    case Op::Equal:
    case Op::Implies:
    case Op::Choose: return expr.operands.size() == 2;
    default: return expr.operands.empty();
  }
}

class Validator {
 public:
  Validator(const Program& program, const Procedure& procedure) : program_(program), procedure_(procedure) {}

  void run() {
    require(procedure_.parameters <= procedure_.locals.size(), "more parameters than locals");
    check(procedure_.enforce, false);
    for_each_statement(procedure_.body, [this](const Statement& statement) {
      for (const std::string& label : statement.labels)
        require(labels_.insert(label).second, "a label is repeated");
    });
    for_each_statement(procedure_.body, [this](const Statement& statement) { check(statement); });
  }

 private:
  void require(bool holds, const char* fault) const {
    if (!holds) throw std::logic_error("in the Boolean procedure " + procedure_.name + ": " + fault);
  }

  void check(Variable variable) const {
    require(variable.index < (variable.is_global ? program_.globals : procedure_.locals).size(),
            "an unknown variable");
  }

  void check(const Expr& expr, bool is_constraint) const {
    require(has_right_operands(expr), "a wrong number of operands");
    require(is_constraint || expr.op != Op::NewValue, "a new value outside a constraint");
    if (expr.op == Op::Value || expr.op == Op::NewValue) check(expr.variable);
    for (const Expr& operand : expr.operands) check(operand, is_constraint);
  }

  bool has_right_arity(const Statement& statement) const {
    const size_t targets = statement.targets.size();
    const size_t values = statement.values.size();
    if (statement.kind == Kind::Assign) return targets == values;
    if (statement.kind != Kind::Call)
      return targets == 0 && values == (statement.kind == Kind::Return ? procedure_.results : 0);
    require(statement.callee < program_.procedures.size(), "an unknown callee");
    const Procedure& callee = program_.procedures[statement.callee];
    return values == callee.parameters && (targets == 0 || targets == callee.results);
  }

  void check(const Statement& statement) const {
    require(has_right_arity(statement), "a wrong number of targets or values");
    check(statement.condition, statement.kind == Kind::Assign);
    for (const Expr& value : statement.values) check(value, false);
    std::set<Variable> assigned;
    for (const auto& target : statement.targets) {
      if (!target) continue;
      check(*target);
      require(assigned.insert(*target).second, "a variable is assigned twice at once");
    }
    require(statement.destinations.empty() != (statement.kind == Kind::Goto),
            "a goto without labels, or the reverse");
    for (const std::string& label : statement.destinations)
      require(labels_.contains(label), "an unknown label");
    require(statement.body.empty() || statement.kind == Kind::If || statement.kind == Kind::While,
            "a stray block");
    require(statement.otherwise.empty() || statement.kind == Kind::If, "a stray block");
  }

  const Program& program_;
  const Procedure& procedure_;
  std::set<std::string_view> labels_;
};

}  // namespace

void validate(const Program& program) {
  if (program.main >= program.procedures.size()) throw std::logic_error("a Boolean program has no main");
  for (const Procedure& procedure : program.procedures) Validator(program, procedure).run();
}

}  // namespace predicant::boolean

#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/position.h"

/// Boolean programs: procedures, recursive ones too, over variables of one bit. Every variable starts with
/// any value, a local on each call anew.
namespace predicant::boolean {

struct Variable {
  bool is_global = false;
  unsigned index = 0;  ///< Into Program::globals, or into the `locals` of the procedure that mentions it.

  static Variable global(unsigned index) { return {true, index}; }
  static Variable local(unsigned index) { return {false, index}; }
  auto operator<=>(const Variable&) const = default;
};

enum class Op : std::uint8_t {
  False,
  True,
  Any,       ///< `*`: each occurrence chooses anew.
  Value,     ///< Of `variable`.
  NewValue,  ///< `'x`, only in a `constrain`: the value of `variable` after the assignment.
  Not,
  And,  ///< And, Or and Xor have two operands or more.
  Or,
  Xor,
  Equal,
  Implies,
  Choose,  ///< True if the first operand is, else false if the second is true, else either.
};

struct Expr {
  Op op = Op::True;
  Variable variable;
  std::vector<Expr> operands;

  bool operator==(const Expr&) const = default;
};

// These fold constants, so that what is generated reads well.
Expr constant(bool value);
Expr any();
Expr value_of(Variable variable);
Expr new_value_of(Variable variable);
Expr negation(Expr operand);
Expr conjunction(std::vector<Expr> operands);
Expr disjunction(std::vector<Expr> operands);
Expr choose(Expr positive, Expr negative);

enum class Kind : std::uint8_t {
  Skip,
  Assign,  ///< `targets := values constrain condition`, in parallel. The targets are distinct.
  Assume,  ///< `condition`
  Assert,  ///< Fails if `condition` can be false.
  If,      ///< `condition`, `body`, `otherwise`
  While,   ///< `condition`, `body`
  Goto,    ///< To any of `destinations`.
  Call,    ///< `targets := callee(values)`. No targets, or one for each result.
  Return,  ///< `values`: one for each result. Running off a procedure's end returns any values.
};

struct Statement {
  Kind kind = Kind::Skip;
  std::vector<std::string> labels;               ///< Unique in the procedure.
  std::vector<std::optional<Variable>> targets;  ///< An empty one, `_`, discards its value.
  std::vector<Expr> values;
  Expr condition;
  std::vector<Statement> body;
  std::vector<Statement> otherwise;
  std::vector<std::string> destinations;
  unsigned callee = 0;  ///< Into Program::procedures.

  std::string comment;  ///< Printed beside the statement.
  ir::Position position;
  std::uint64_t tag = 0;  ///< The generator's own; nothing here reads it.
};

Statement skip();
/// With no targets and no constraint, it is a skip.
Statement assign(const std::vector<Variable>& targets, std::vector<Expr> values, Expr constraint = {});
Statement assume(Expr condition);
Statement assertion(Expr condition);
Statement branch(Expr condition, std::vector<Statement> body, std::vector<Statement> otherwise = {});
Statement loop(Expr condition, std::vector<Statement> body);
Statement jump(std::vector<std::string> destinations);
Statement call(unsigned callee, std::vector<Expr> arguments,
               std::vector<std::optional<Variable>> targets = {});
Statement return_values(std::vector<Expr> values = {});

/// Names are any text, without the braces that the printer adds. It also tells equal names apart.
struct Procedure {
  std::string name;
  std::vector<std::string> locals;  ///< The parameters come first.
  unsigned parameters = 0;
  unsigned results = 0;
  /// A run ends, without error, rather than enter a state of this procedure in which this cannot be true: at
  /// the entry, or after any statement.
  Expr enforce;
  std::vector<Statement> body;

  std::string comment;  ///< Printed above the procedure.
  ir::Position position;
};

struct Program {
  std::vector<std::string> globals;
  std::vector<Procedure> procedures;
  unsigned main = 0;  ///< Where runs start, with any arguments.

  std::string comment;  ///< Printed at the top.
};

/// Text that parse() reads back as the same program, but for comments, positions and tags.
std::string print(const Program& program);

}  // namespace predicant::boolean

#include "engines/slam/c2bp/readable.h"

#include <algorithm>

#include "engines/slam/c2bp/structure.h"
#include "ir/names.h"
#include "ir/print.h"

namespace predicant::engines::slam::c2bp {
namespace {

using Numbers = std::map<ir::FunctionId, unsigned>;

void renumber_callees(std::vector<boolean::Statement>& block, const Numbers& numbers) {
  for (boolean::Statement& statement : block) {
    if (statement.kind == boolean::Kind::Call) statement.callee = numbers.at(statement.callee);
    renumber_callees(statement.body, numbers);
    renumber_callees(statement.otherwise, numbers);
  }
}

std::string heading_of(const Context& context, ir::FunctionId id) {
  const ir::Program& program = context.program;
  const ir::Function& function = program.functions[id];
  if (id == program.start) return "Initialises the globals, and calls the entry function.";
  std::string heading = function.name;
  if (function.position.known())
    heading += " at " + ir::Position{function.position.file, function.position.line}.to_string();
  const char* lead = "\nreturns {";
  for (const unsigned index : context.interfaces[id].returned) {
    heading += lead + ir::to_c(context.interfaces[id].locals[index], program, id) + "}";
    lead = ", {";
  }
  return heading;
}

boolean::Procedure readable_procedure(const Context& context, ir::FunctionId id,
                                      ProcedureAbstraction& abstraction) {
  const ir::Program& program = context.program;
  boolean::Procedure procedure = abstraction.declaration();
  procedure.name = ir::NameTable::of(program)->spell_function(id);
  procedure.comment = heading_of(context, id);
  const std::vector<ir::Expr>& predicates = context.interfaces[id].locals;
  for (size_t i = 0; i < procedure.locals.size(); ++i) {
    procedure.locals[i] = i < predicates.size() ? ir::to_c(predicates[i], program, id)
                                                : "t" + std::to_string(i - predicates.size() + 1);
  }
  procedure.body = abstraction.prologue();
  std::ranges::move(structured(sketch_of(abstraction, program, id), program.functions[id]),
                    std::back_inserter(procedure.body));
  return procedure;
}

}  // namespace

boolean::Program readable_program(const Context& context,
                                  const std::map<ir::FunctionId, ProcedureAbstraction*>& abstractions) {
  Numbers numbers;
  for (const auto& [id, abstraction] : abstractions) numbers.emplace(id, numbers.size());
  boolean::Program readable{.main = numbers.at(context.program.start)};
  for (const Term& term : context.globals.own_terms())
    readable.globals.push_back(ir::to_c(term.meaning, context.program, ir::no_function));
  for (const auto& [id, abstraction] : abstractions) {
    readable.procedures.push_back(readable_procedure(context, id, *abstraction));
    renumber_callees(readable.procedures.back().body, numbers);
  }
  return readable;
}

}  // namespace predicant::engines::slam::c2bp

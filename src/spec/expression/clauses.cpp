// The parts of ACSL clauses, whose names are those of the C source.
#include <utility>

#include "ir/build.h"
#include "spec/expression/parser.h"

namespace predicant::spec {

using frontend::Clause;
using ir::InputError;

Parser::Parser(Tokens& tokens, const ir::Program& program, frontend::Vocabulary& vocabulary,
               Clause::Kind kind)
    : tokens_(tokens),
      program_(program),
      scope_(vocabulary.function()),
      vocabulary_(&vocabulary),
      clause_(kind),
      entered_(kind == Clause::Kind::Assigns ? scope_ : ir::no_function) {}

void Parser::read_into(Clause& clause) {
  if (clause.kind == Clause::Kind::Assigns || clause.kind == Clause::Kind::LoopAssigns) {
    if (tokens_.accept("\\nothing")) return;
    do {
      add_location(clause);
    } while (tokens_.accept(","));
    return;
  }
  const Operand result = read(conditional());
  clause.formula = clause.kind == Clause::Kind::LoopVariant ? result.as_integer() : result.as_condition();
  clause.separations = std::move(separations_);
  clause.pointees = std::move(pointees_);
}

void Parser::add_location(Clause& clause) {
  const Operand location = conditional();
  if (location.address) return clause.spans.push_back(location.as_span());
  if (location.variable.empty()) throw InputError(location.position, "this cannot be assigned");
  clause.variables.push_back(location.variable);
}

Operand Parser::source_name() {
  const Token& token = tokens_.take();
  const Token& next = tokens_.peek();
  if (next.is("(") || next.is("{")) {
    throw InputError(token.position, "'" + token.text +
                                         "(...)' is not supported: a clause cannot use a function, a "
                                         "predicate or a macro with parameters");
  }
  if (const auto bound = bindings_.find(token.text); bound != bindings_.end()) return bound->second;
  const bool is_whole = !next.is("[") && !next.is("->") && !next.is(".");
  const frontend::Vocabulary::Meaning meaning =
      vocabulary_->find(token.text, {.position = token.position,
                                     .clause = *clause_,
                                     .at_entry = entered_ != ir::no_function,
                                     .takes_address = &token == address_operand_ && is_whole});
  const auto in_its_state = [&](ir::Expr leaf) {
    if (!leaf.is(ir::Op::Variable)) return leaf;
    if (meaning.is_parameter && clause_ == Clause::Kind::Ensures) return ir::old(leaf, scope_);
    return token.is("\\result") ? leaf : in_state(leaf);
  };
  if (meaning.address) return Operand::place(in_its_state(meaning.address), meaning.type, token.position);
  if (meaning.value.is_constant()) return Operand::of(meaning.value, token.position);
  return {.value = in_its_state(meaning.value),
          .type = meaning.type->scalar,
          .pointee = meaning.type->element,
          .position = token.position,
          .place_type = meaning.type,
          .variable = meaning.value};
}

}  // namespace predicant::spec

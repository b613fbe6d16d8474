// What ACSL adds to C's expressions: binders, earlier states, and claims about memory.
#include <utility>

#include "ir/build.h"
#include "ir/holes.h"
#include "ir/old_value.h"
#include "ir/quantifier.h"
#include "spec/expression/parser.h"

namespace predicant::spec {

using frontend::Clause;
using ir::Expr;
using ir::InputError;

namespace {

constexpr size_t max_bound_variables = 32;

Expr are_disjoint(const ir::Span& a, const ir::Span& b) {
  const Expr zero = ir::number(0);
  return ir::any_of({ir::less_equal(a.count, zero), ir::less_equal(b.count, zero),
                     ir::less_equal(a.start + a.bytes(), b.start),
                     ir::less_equal(b.start + b.bytes(), a.start)});
}

}  // namespace

std::string Parser::take_bound_name() {
  if (tokens_.peek().kind != Token::Kind::Identifier) throw tokens_.expected("a name");
  return tokens_.take().text;
}

/// In ACSL an array is a value, so `\old(a)[0]` is not what the address of `a` leads to now.
Operand Parser::read_value() {
  const Operand operand = conditional();
  if (vocabulary_ != nullptr && operand.value.empty() && operand.place_type != nullptr &&
      operand.place_type->kind == ir::SourceType::Kind::Array) {
    throw InputError(operand.position, "the value of a whole array is not supported; name an element");
  }
  return read(operand);
}

Operand Parser::let() {
  const auto outer = bindings_;
  do {
    const std::string name = take_bound_name();
    tokens_.expect("=");
    const Operand value = read_value();
    bindings_[name] = value;
    tokens_.expect(";");
  } while (tokens_.accept("\\let"));
  const Operand body = read(conditional());
  bindings_ = outer;
  return body;
}

std::optional<ir::Type> Parser::binder_type() {
  if (tokens_.accept("integer")) return std::nullopt;
  const Token& first = tokens_.peek();
  const bool is_logic_type = first.is("real") || first.is("boolean");
  const ir::SourceType* type = is_logic_type ? nullptr : &type_name();
  if (type == nullptr || type->kind != ir::SourceType::Kind::Scalar || type->scalar.is_float())
    throw InputError(first.position, "only quantifiers over integers are supported");
  return type->scalar;
}

Operand Parser::quantifier(const Token& keyword) {
  const auto outer = bindings_;
  std::vector<Expr> variables;
  std::vector<Expr> domains;
  std::optional<ir::Type> type;
  do {
    if (variables.empty() || tokens_.peek(1).kind == Token::Kind::Identifier) type = binder_type();
    if (variables.size() == max_bound_variables) {
      throw InputError(tokens_.peek().position,
                       "a quantifier binds at most " + std::to_string(max_bound_variables) + " variables");
    }
    const std::string name = take_bound_name();
    const Expr variable = variables.emplace_back(ir::make_integer_symbol(name));
    bindings_[name] = Operand::of(variable, keyword.position);
    if (type) domains.push_back(ir::fits(variable, *type));
  } while (tokens_.accept(","));
  tokens_.expect(";");
  const Expr body = read(conditional()).as_condition();
  bindings_ = outer;
  const bool is_universal = keyword.is("\\forall");
  const Expr all =
      ir::for_all(variables, ir::implies(ir::all_of(std::move(domains)), is_universal ? body : !body));
  return Operand::of(is_universal ? all : !all, keyword.position);
}

Operand Parser::hole(const Token& keyword) {
  if (!allows_holes_) throw InputError(keyword.position, "\\hole has a meaning only in a template");
  tokens_.expect("(");
  std::vector<Expr> predicates;
  do {
    predicates.push_back(read(conditional()).as_condition());
  } while (tokens_.accept(","));
  tokens_.expect(")");
  return Operand::of(ir::hole(predicates), keyword.position);
}

Expr Parser::in_state(Expr leaf) const {
  if (entered_ == ir::no_function) return leaf;
  if (vocabulary_ != nullptr || !leaf.is(ir::Op::Variable)) return ir::old(leaf, entered_);
  return ir::old_value(entered_, leaf);
}

Operand Parser::value_in(ir::FunctionId entered, const ir::Position& position) {
  const ir::FunctionId outer = std::exchange(entered_, entered);
  const Operand inner = read_value();
  entered_ = outer;
  return {.value = inner.value,
          .type = inner.type,
          .pointee = inner.pointee,
          .position = position,
          .count = inner.count,
          .stride = inner.stride};
}

Operand Parser::old_value(ir::FunctionId function, const ir::Position& position) {
  if (function == ir::no_function) throw InputError(position, "\\old has a meaning only in a function");
  if (clause_ == Clause::Kind::Requires) throw InputError(position, "\\old has no meaning in 'requires'");
  tokens_.expect("(");
  const ir::FunctionId outer = std::exchange(scope_, function);
  const Operand result = value_in(function, position);
  scope_ = outer;
  tokens_.expect(")");
  return result;
}

Operand Parser::at_label(const Token& keyword) {
  tokens_.expect("(");
  // The label comes last, but decides what the names before it mean.
  size_t ahead = 0;
  for (int depth = 0; tokens_.peek(ahead).kind != Token::Kind::End; ++ahead) {
    depth += tokens_.peek(ahead).is("(") ? 1 : tokens_.peek(ahead).is(")") ? -1 : 0;
    if (depth < 0) break;
  }
  if (ahead < 3 || !tokens_.peek(ahead - 2).is(","))
    throw InputError(keyword.position, "\\at takes an expression and a label");
  const Token& label = tokens_.peek(ahead - 1);
  const bool is_earlier = label.is("Pre") || label.is("Old");
  if (!is_earlier && !label.is("Here") && !(label.is("Post") && clause_ == Clause::Kind::Ensures))
    throw InputError(label.position, "the label '" + label.text + "' is not supported here; use Pre or Here");
  if (is_earlier && scope_ == ir::no_function)
    throw InputError(label.position, label.text + " has a meaning only in a function");
  const bool is_at_entry =
      clause_ == Clause::Kind::Assigns || (is_earlier && clause_ != Clause::Kind::Requires);
  const Operand result = value_in(is_at_entry ? scope_ : ir::no_function, keyword.position);
  tokens_.expect(",");
  tokens_.take();
  tokens_.expect(")");
  return result;
}

std::vector<ir::Span> Parser::pointer_arguments() {
  tokens_.expect("(");
  std::vector<ir::Span> spans;
  do {
    const Operand place = dereference(read(conditional()));
    spans.push_back(place.as_span());
    pointees_.emplace_back(place.address, place.place_type);
  } while (tokens_.accept(","));
  tokens_.expect(")");
  return spans;
}

Operand Parser::validity(const Token& keyword) {
  const std::vector<ir::Span> spans = pointer_arguments();
  if (spans.size() != 1) throw InputError(keyword.position, keyword.text + " takes 1 argument");
  return Operand::of(in_state(ir::valid(spans[0].start, spans[0].bytes(), keyword.is("\\valid"))),
                     keyword.position);
}

Operand Parser::separation(const Token& keyword) {
  const std::vector<ir::Span> spans = pointer_arguments();
  if (spans.size() < 2) throw InputError(keyword.position, "\\separated takes at least 2 arguments");
  std::vector<Expr> pairs;
  for (size_t i = 0; i < spans.size(); ++i) {
    if (spans[i].stride != spans[i].size)
      throw InputError(keyword.position, "\\separated is not supported for a range with gaps");
    for (size_t j = 0; j < i; ++j)
      separations_.push_back({pairs.emplace_back(are_disjoint(spans[j], spans[i])), spans[j], spans[i]});
  }
  return Operand::of(ir::all_of(std::move(pairs)), keyword.position);
}

/// Takes an expression, or `low .. high`.
Operand Parser::value_or_range() {
  const Operand low = conditional();
  if (!tokens_.accept("..")) return low;
  Operand range = Operand::of(read(low).as_integer(), low.position);
  range.count = read(conditional()).as_integer() - range.value + ir::number(1);
  return range;
}

}  // namespace predicant::spec

// Prints expressions as C. Each node's text is made from the texts of its operands, operands first, so
// nothing recurses. A text that is long and used twice, or deeply nested, is bound to a name with `\let`; the
// output is thus linear in the size of the graph, and the parser's nesting limit is never met.
#pragma once

#include <optional>
#include <unordered_map>

#include "ir/linear.h"
#include "ir/names.h"
#include "ir/print/text.h"

namespace predicant::ir::print {

class Printer {
 public:
  Printer(const Program& program, FunctionId scope, unsigned line)
      : program_(program), names_(NameTable::of(program)), scope_(scope), line_(line) {}

  std::string print(Expr expr);
  /// As a value of the type: a constant as a float or a pointer.
  std::string print_as(Expr expr, Type type);

 private:
  /// A path to some bytes of memory, such as `p->items[i]`.
  struct Place {
    Text text;
    const SourceType* type = nullptr;
    std::string pointer;  ///< If the text is `*pointer`.
  };
  /// A pointer, and the bytes that are added to it.
  struct Displaced {
    Text base;
    ObjectId object = 0;  ///< If the base is its address.
    Linear offset;
  };

  // In printer.cpp.
  void prepare(Expr root);
  std::string with_bindings(const std::string& body) const;
  const Text& text(Expr expr) const { return texts_.at(expr); }
  Text integer(Expr expr) const { return text(expr).as_integer(); }
  Text render(Expr node);
  Text leaf(Expr variable) const;
  Text conditional(Expr node);
  Text coerced(Expr expr, Type type) const;
  Text bitwise(Expr node, const std::string& symbol, Level level) const;
  Text wrapped(Expr node) const;
  Text builtin(const std::string& opening, Expr node) const;
  std::string type_name(Type type) const;

  // In formulas.cpp.
  Text literal(Expr formula, bool holds) const;
  Text connective(Expr node, bool holds) const;
  Text comparison(Expr atom, bool holds) const;
  Text relation(Linear difference, bool is_equality, bool holds) const;
  bool reads_as_premise(Expr formula, bool holds) const;

  // In sums.cpp.
  Linear linear(Expr expr) const;
  Text sum(const Linear& linear) const;
  Text integer_sum(Linear linear) const;
  std::optional<Text> take_modulus(Linear& sum) const;
  Text floor_quotient(Expr node) const;

  // In memory.cpp.
  std::optional<Displaced> split_pointer(Linear linear) const;
  Text object_address(ObjectId object) const;
  Text pointer(const Displaced& address) const;
  std::optional<Place> locate(const Displaced& address, std::optional<Type> wanted) const;
  std::optional<Place> descend(Place place, Linear offset, std::optional<Type> wanted) const;
  std::optional<Text> read(Expr node, Expr address, Type type) const;
  std::optional<Text> joined_read(Expr node) const;
  Text cell(Expr select) const;

  // In floats.cpp.
  Text floating(Expr expr, Type type) const;
  Text float_operation(Expr node) const;

  const Program& program_;
  std::shared_ptr<const NameTable> names_;
  FunctionId scope_;
  unsigned line_;
  std::unordered_map<Expr, Text> texts_;
  std::unordered_map<Expr, size_t> binding_of_;
  std::vector<std::string> bindings_;  ///< The text of `$1`, `$2`, ...
};

Text number_text(const Integer& value);

}  // namespace predicant::ir::print

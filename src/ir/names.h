// The spelling of variables, objects and functions, for both printing and parsing. Names are not unique in
// the IR, so a spelling is `function::name#number`, and each part is left out where the rest is clear without
// it. Numbers follow the order of the program, and so are the same in every run. A name that is not an
// identifier or a path such as `s.items[2]` stands in backquotes.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "ir/program.h"

namespace predicant::ir {

class NameTable {
 public:
  /// What a name stands for. It is both an object and a variable if the variable holds all of the object.
  struct Entity {
    std::string name;
    FunctionId function = no_function;
    Expr variable;
    ObjectId object = 0;
    bool is_source = true;
    Position declared;
    unsigned scope_end_line = 0;
    unsigned number = 0;  ///< Among those with its name and function, from 1.
    bool needs_number = false;
  };

  /// The table is kept until it is asked for another program, or the program has grown.
  static std::shared_ptr<const NameTable> of(const Program& program);
  explicit NameTable(const Program& program);

  /// With a `line`, for a reader of that line rather than for the parser.
  std::string spell_variable(Expr variable, FunctionId scope, unsigned line = 0) const;
  std::string spell_object(ObjectId object, FunctionId scope, unsigned line = 0) const;
  const std::string& spell_function(FunctionId function) const { return function_spellings_[function]; }
  std::string spell(const Entity& entity, FunctionId scope, unsigned line = 0) const;

  /// In the order of their numbers.
  std::vector<const Entity*> entities_named(const std::string& name, FunctionId function) const;
  std::vector<FunctionId> functions_named(const std::string& name) const;
  /// Whether the name of some variable is a longer path that begins with this one.
  bool begins_a_name(const std::string& path, FunctionId function) const;
  /// Whether its plain name means it at that line.
  bool is_innermost_at(const Entity& entity, unsigned line) const;
  /// The object whose address, once memory is lowered, is this constant or variable; else 0.
  ObjectId object_at(Expr address) const;

 private:
  using Key = std::pair<FunctionId, std::string>;

  void name_functions(const Program& program);
  void add_object(const Program& program, ObjectId id);
  void add_variable(Expr variable, const std::multimap<std::string, size_t>& objects_by_name);
  void number_entities();

  std::vector<Entity> entities_;  ///< The objects come first, by number.
  std::unordered_map<Expr, size_t> by_variable_;
  std::map<Key, std::vector<size_t>> by_name_;
  std::unordered_map<Expr, ObjectId> by_address_;
  std::map<std::string, std::vector<FunctionId>> functions_;
  std::vector<std::string> function_spellings_;
};

/// Whether the word is one of C's for a built-in type.
bool is_type_keyword(std::string_view word);

/// The type that a pointer variable points to; null if that is not known.
const SourceType* pointee_of(const Variable& variable);
/// The bytes by which adding 1 moves a pointer to this type, which may be null or incomplete.
uint64_t stride_of(const SourceType* pointee);

}  // namespace predicant::ir

// ACSL comments. The front end finds them and knows what their names mean; src/spec reads them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontend/frontend.h"
#include "ir/frame.h"

namespace predicant::frontend {

/// The ACSL comments between two tokens.
struct Annotation {
  std::string text;  ///< With blanks for the comment marks, so that lines and columns are those of the file.
  ir::Position position;
  std::map<std::string, std::string> macros;  ///< The object-like ones that the text needs.
};

struct Clause {
  enum class Kind : uint8_t { Requires, Ensures, Assigns, Assert, LoopInvariant, LoopAssigns, LoopVariant };
  /// A part of the formula that says that two spans do not overlap.
  struct Separation {
    ir::Expr formula;
    ir::Span first, second;
  };

  Kind kind = Kind::Assert;
  ir::Position position;
  std::string text;  ///< On one line, with its keyword.
  ir::Expr formula;  ///< An integer for a variant; empty for `assigns`.
  /// What an `assigns` lists.
  std::vector<ir::Expr> variables;
  std::vector<ir::Span> spans;
  std::vector<Separation> separations;
  /// The type at the start of each range that the formula calls valid.
  std::vector<std::pair<ir::Expr, const ir::SourceType*>> pointees;

  bool is_of_function() const { return kind < Kind::Assert; }
  bool is_of_loop() const { return kind > Kind::Assert; }
};

/// The C names that are visible at an annotation.
class Vocabulary {
 public:
  /// A variable or a constant, or else a place in memory.
  struct Meaning {
    ir::Expr value, address;
    const ir::SourceType* type = nullptr;
    bool is_parameter = false;
  };
  struct Use {
    ir::Position position;
    Clause::Kind clause = Clause::Kind::Assert;
    bool at_entry = false;  ///< It stands under `\old`.
    bool takes_address = false;
  };

  virtual ~Vocabulary() = default;
  virtual ir::FunctionId function() const = 0;
  /// Throws ir::InputError if a clause of its kind does not belong here.
  virtual void admit(const Clause& clause) const = 0;
  /// Also for `\result`. Throws ir::InputError if the name has no meaning for this use.
  virtual Meaning find(const std::string& name, const Use& use) = 0;
  /// For a typedef's name, or `struct tag` and the like. Null if there is none.
  virtual const ir::SourceType* find_type(const std::string& spelling, Clause::Kind clause) = 0;
};

struct AnnotationReader {
  /// Throws ir::InputError.
  std::function<std::vector<Clause>(const Annotation&, Vocabulary&, const ir::Program&)> read;
  /// Gets each assertion that plainly no run reaches.
  std::function<void(const ir::Position&)> on_unreachable = [](const ir::Position&) {};
};

/// Parses and links the files, and translates what the entry function can reach. Every way to go wrong that
/// is not about memory becomes a Check. Throws ir::InputError. Deeply nested input needs a large stack.
ir::Program translate(const Options& options, const AnnotationReader& reader);

}  // namespace predicant::frontend

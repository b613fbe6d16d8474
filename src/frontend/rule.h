// An API usage rule, taken apart. src/spec finds the parts; the front end has Clang read the C in them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "ir/position.h"

namespace predicant::frontend {

struct Rule {
  /// Offsets into `text`, of what stands between two braces.
  struct Block {
    size_t begin = 0, end = 0;
    std::set<std::string> words;
  };
  struct Handler {
    std::string function;
    bool at_exit = false;
    ir::Position position;
    size_t offset = 0;
    Block body;
    std::map<unsigned, ir::Position> arguments;  ///< The first use of each `$n`.
    ir::Position result;                         ///< The first use of `$return`, if there is one.

    std::string name() const { return function + (at_exit ? ".exit" : ".entry"); }
  };
  /// A token that is not C, or a message that lacks a parenthesis.
  enum class Mark : uint8_t { Choice, Halt, Abort, AbortAndOpen, CloseAbort };

  std::string_view file;  ///< From ir::intern(). It ends in ir::rule_extension.
  std::string text;       ///< With blanks for its comments.
  bool is_shipped = false;
  Block state;
  std::set<std::string> state_names;
  std::vector<Handler> handlers;
  std::map<size_t, Mark> marks;  ///< By offset.
};

}  // namespace predicant::frontend

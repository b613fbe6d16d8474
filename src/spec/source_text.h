#pragma once

#include <string>
#include <string_view>

#include "ir/position.h"

namespace predicant::spec {

/// The contents of a specification file, without a byte order mark. Throws ir::InputError.
std::string read_source_text(const std::string& path);

/// Walks over a text and knows the line and column that it has reached.
class Cursor {
 public:
  Cursor(std::string_view text, const ir::Position& start) : rest_(text), position_(start) {}

  std::string_view rest() const { return rest_; }
  const ir::Position& position() const { return position_; }
  /// Moves on by `length` characters, and returns them.
  std::string_view take(size_t length);
  /// Skips white space and C comments.
  void skip_blanks();

 private:
  std::string_view rest_;
  ir::Position position_;
};

}  // namespace predicant::spec

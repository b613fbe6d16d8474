#pragma once

#include <deque>
#include <map>
#include <optional>
#include <stdexcept>

#include "check/machine/choices.h"
#include "check/machine/dependence.h"
#include "check/verdict.h"

namespace predicant::check {

/// The run cannot go on, because a choice or the program breaks the rules of the IR.
class InvalidRun : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where arbitrary values come from. The pointers lead into the program.
struct Origin {
  ir::Choice choice = ir::Choice::Uninitialised;
  ir::Type type;
  uint32_t approximation = 0;  ///< As in Taint.
  const std::string* name = nullptr;
  const ir::Position* position = nullptr;
  /// For a part of a block that the library reads: its offset in the block (an array's index is added to it),
  /// and how many inputs came before the block.
  ir::Integer offset;
  std::optional<uint32_t> inputs_before_block;
  bool is_cell = false;  ///< Of an array. Its index is then a part of `offset`.
};

/// The contents that one Havoc gave an array, as far as the run has looked at them.
struct ArbitraryCells {
  Origin origin;
  Choices::Cells source;
  std::map<ir::Integer, Value> seen;
};

/// Admits arbitrary values into a run, and remembers them.
class InputLog {
 public:
  /// The next origin is a part of a block, at this offset.
  void locate_next(const ir::Integer& offset) { next_offset_ = offset; }
  /// Numbers the origin if it is an approximation.
  Origin open(Origin origin);
  /// Throws InvalidRun if the value is not of the origin's type.
  Value admit(const Origin& origin, const ir::Integer& number);
  const Value& read(ArbitraryCells& cells, const ir::Integer& index);

  Dependence& dependence() { return dependence_; }
  const Dependence& dependence() const { return dependence_; }
  uint32_t approximations() const { return static_cast<uint32_t>(approximations_.size()); }
  const Origin& approximation(uint32_t number) const { return approximations_[number - 1]; }
  /// In the order of the run. The parts of a block stand where the block was filled, however late the run
  /// looks at them, and their origin ends with the offset, as in `fgets[3]`. That of a cell which the entry
  /// function starts with ends with `@` and its address.
  std::vector<Trace::Input> inputs() const;
  size_t bytes() const;

 private:
  struct Record {
    ir::Integer number;
    Origin origin;
    uint32_t node = 0;
  };

  uint32_t record(const Origin& origin, const ir::Integer& number);

  Dependence dependence_;
  std::deque<Record> records_;
  std::vector<Origin> approximations_;
  std::map<const std::string*, uint32_t> shared_nodes_;
  size_t cells_seen_ = 0;
  std::optional<ir::Integer> next_offset_;
};

}  // namespace predicant::check

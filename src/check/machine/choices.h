#pragma once

#include <functional>
#include <optional>

#include "ir/program.h"

namespace predicant::check {

/// Where a Machine gets its arbitrary values. It need not be trusted: the machine checks each answer.
class Choices {
 public:
  struct Request {
    ir::Expr target;
    ir::Choice choice = ir::Choice::Uninitialised;
    /// Of the Havoc. None when the target is read before it was ever written.
    std::optional<ir::Site> site;
  };
  /// The contents of an array. It is asked at most once for each index, when the run first reads there.
  using Cells = std::function<ir::Integer(const ir::Integer& index)>;

  virtual ~Choices() = default;
  virtual ir::Integer scalar(const Request& request) = 0;
  virtual Cells cells(const Request& request) = 0;
  /// The number for a NewObject.
  virtual ir::Integer object(ir::Site /*site*/, const ir::Integer& counter) { return counter; }
};

}  // namespace predicant::check

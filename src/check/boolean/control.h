#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "boolean/program.h"

namespace predicant::check {

/// Where control goes in a Boolean procedure, worked out apart from Bebop. Null stands for the procedure's
/// exit.
class BooleanControl {
 public:
  using Place = const boolean::Statement*;

  explicit BooleanControl(const boolean::Procedure& procedure) : start_(add(procedure.body, nullptr)) {}

  Place start() const { return start_; }
  const std::vector<Place>& statements() const { return statements_; }

  /// `taken` is the value of the condition of an `if` or a `while`.
  std::vector<Place> after(const boolean::Statement& statement, bool taken = true) const {
    using boolean::Kind;
    if (statement.kind == Kind::Return) return {nullptr};
    const std::vector<boolean::Statement>& block = taken ? statement.body : statement.otherwise;
    if (!block.empty()) return {&block.front()};
    if (statement.kind == Kind::While && taken) return {&statement};
    if (statement.kind != Kind::Goto) return {following_.at(&statement)};
    std::vector<Place> places;
    for (const std::string& label : statement.destinations) places.push_back(labels_.at(label));
    return places;
  }

 private:
  Place add(const std::vector<boolean::Statement>& block, Place next) {
    for (auto statement = block.rbegin(); statement != block.rend(); ++statement) {
      const Place here = &*statement;
      statements_.push_back(here);
      following_[here] = next;
      for (const std::string& label : here->labels) labels_[label] = here;
      add(here->body, here->kind == boolean::Kind::While ? here : next);
      add(here->otherwise, next);
      next = here;
    }
    return next;
  }

  std::vector<Place> statements_;
  std::unordered_map<Place, Place> following_;
  std::unordered_map<std::string_view, Place> labels_;
  Place start_;
};

}  // namespace predicant::check

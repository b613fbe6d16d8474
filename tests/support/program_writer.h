// Writes lowered programs statement by statement, for tests that need no front end.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "ir/build.h"
#include "ir/program.h"

namespace predicant::testing {

/// Statements go to the end of the start function, or of the one whose body is being written.
class ProgramWriter {
 public:
  ProgramWriter() { program.functions.push_back({.name = "main"}); }

  ir::Expr global(const std::string& name, ir::Type type) { return declare({.name = name, .type = type}); }
  ir::Expr array(const std::string& name, ir::Type type) {
    return declare({.name = name, .type = type, .is_array = true});
  }
  ir::Expr local(const std::string& name, ir::Type type) {
    return declare({.name = name, .type = type, .owner = here_.function});
  }
  ir::Expr parameter(const std::string& name, ir::Type type) {
    return current().parameters.emplace_back(local(name, type));
  }
  ir::Expr result(ir::Type type) { return current().result = local("result", type); }

  /// Returns where the statement stands.
  ir::Site add(ir::Statement statement) {
    const ir::Site site = here_;
    here_.location = current().add_location();
    current().add_edge(site.location, here_.location, std::move(statement));
    return site;
  }

  void when(ir::Expr condition, const std::function<void()>& body) {
    const ir::LocationId after = branch(condition);
    body();
    jump(after, after);
  }

  void loop(ir::Expr condition, const std::function<void()>& body) {
    const ir::LocationId head = here_.location;
    const ir::LocationId after = branch(condition);
    body();
    jump(head, after);
  }

  void fail_if(ir::Expr condition, ir::Violation violation = {.fault = ir::Fault::ErrorCall}) {
    const ir::LocationId after = branch(condition);
    current().locations[here_.location].violation =
        std::make_shared<const ir::Violation>(std::move(violation));
    here_.location = after;
  }

  ir::FunctionId function(const std::string& name, const std::function<void(ir::FunctionId self)>& body) {
    const auto id = static_cast<ir::FunctionId>(program.functions.size());
    program.functions.push_back({.name = name});
    const ir::Site caller = std::exchange(here_, {id, ir::Function::entry});
    body(id);
    jump(ir::Function::exit, ir::Function::exit);
    here_ = caller;
    return id;
  }

  ir::Program program;

 private:
  ir::Function& current() { return program.functions[here_.function]; }

  ir::Expr declare(ir::Variable variable) {
    variable.role = ir::Variable::Role::Source;
    return program.add_variable(std::move(variable));
  }

  /// Goes on where the condition holds, and returns the location at which it does not.
  ir::LocationId branch(ir::Expr condition) {
    const ir::LocationId from = add(ir::Assume{condition}).location;
    const ir::LocationId otherwise = current().add_location();
    current().add_edge(from, otherwise, ir::Assume{!condition});
    return otherwise;
  }

  void jump(ir::LocationId target, ir::LocationId next) {
    current().add_edge(std::exchange(here_.location, next), target, ir::Skip{});
  }

  ir::Site here_;
};

}  // namespace predicant::testing

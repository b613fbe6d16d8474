#pragma once

#include <functional>
#include <vector>

#include "boolean/program.h"

namespace predicant::boolean {

/// The globals that a procedure, or any that it calls, mentions and assigns to. Both are sorted.
struct Footprint {
  std::vector<unsigned> used;
  std::vector<unsigned> changed;
};

/// By procedure.
std::vector<Footprint> footprints_of(const Program& program);

/// The procedures, callees before their callers, with those that call each other in one group.
std::vector<std::vector<unsigned>> callees_first(const Program& program);

/// In the order of the text, nested ones included.
void for_each_statement(const std::vector<Statement>& block,
                        const std::function<void(const Statement&)>& visit);
void for_each_part(const Expr& expr, const std::function<void(const Expr&)>& visit);
/// Of the statement's own values and condition.
void for_each_part(const Statement& statement, const std::function<void(const Expr&)>& visit);

}  // namespace predicant::boolean

#pragma once

#include <variant>

#include "check/annotations.h"
#include "engines/engine.h"
#include "engines/templates/observations.h"
#include "engines/templates/system.h"

namespace predicant::engines::templates {

/// How far to go once the templates that runs suggest have failed.
enum class Persistence : uint8_t { Stop, OpenGuards };

/// Solves ever richer templates for the program's loops. It uses the contracts of called functions, and if
/// that fails, their bodies. The result is not yet checked; a string says what stood in the way.
std::variant<check::Annotations, std::string> infer(const ir::Program& program, const Task& task,
                                                    const Observations& observations,
                                                    Persistence persistence);

/// For a program that assumes `entry_template`: gives `found` the filled template and the annotations of each
/// solution that the greatest fixpoint reaches, up to a limit.
void infer_with_open_entry(const ir::Program& program, ir::Expr entry_template, const Task& task,
                           const Observations& observations,
                           const std::function<void(ir::Expr, const check::Annotations&)>& found);

/// The sets of functions to prove separately, in the order in which to try them.
std::vector<std::set<ir::FunctionId>> separations(const ir::Program& program);

/// The user's loop invariants, and the contracts of the separate functions.
Templates given_annotations(const ir::Program& program, const std::set<ir::FunctionId>& separate);

}  // namespace predicant::engines::templates

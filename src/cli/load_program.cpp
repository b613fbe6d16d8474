#include "cli/load_program.h"

#include "spec/instrument.h"
#include "transform/lower_memory.h"

namespace predicant::cli {

ir::Program load_program(frontend::Options source, const spec::Properties& properties,
                         std::vector<std::string>& notes) {
  source.checks_dereferences = properties.checks(ir::Fault::InvalidDereference);
  source.checks_leaks = properties.checks(ir::Fault::LostAllocation);
  ir::Program program = frontend::translate(source);
  transform::lower_memory(program, {.dereferences = source.checks_dereferences,
                                    .frees = properties.checks(ir::Fault::InvalidFree),
                                    .leaks = source.checks_leaks,
                                    .outside_knows_objects = !source.svcomp});
  for (std::string& note : spec::instrument(program, properties)) notes.push_back(std::move(note));
  return program;
}

}  // namespace predicant::cli

#include "cli/annotated_file.h"

#include <filesystem>

#include "cli/load_program.h"
#include "cli/output.h"
#include "cli/scheduler.h"

namespace predicant::cli {
namespace {

/// Why the annotations of the written file are no proof; empty if they are one.
std::string find_gap(const Options& options, const spec::Properties& properties) {
  frontend::Options source = options.source;
  const std::filesystem::path home = std::filesystem::absolute(source.files.front()).parent_path();
  source.clang_flags.insert(source.clang_flags.begin(), {"-iquote", home});
  source.files = {options.annotated_path};
  try {
    std::vector<std::string> notes;
    const ir::Program program = load_program(source, properties, notes);
    engines::Statistics statistics;
    const check::Verdict verdict = engines::verify(
        "templates", {.program = program, .options = {.refine = false}, .statistics = statistics});
    if (verdict.kind == check::Verdict::Kind::True) return "";
    return verdict.reason.empty() ? "a clause is broken" : verdict.reason;
  } catch (const ir::InputError& error) {
    return error.what();
  }
}

std::string find_gap_within(const Limits& limits, const Options& options,
                            const spec::Properties& properties) {
  Scheduler scheduler({{[&] { return find_gap(options, properties); }}}, limits);
  const std::optional<Scheduler::Event> event = scheduler.next();
  if (!event) return limits.time_reason;
  return event->ending.kind == Ending::Kind::OutOfMemory ? limits.memory_reason : event->ending.text;
}

}  // namespace

void write_annotated_file(const report::Result& result, const Options& options,
                          const spec::Properties& properties, const Limits& limits) {
  if (result.verdict != report::Verdict::True)
    return tell("note: no annotated file was written, since there is no proof");
  for (const std::string& warning : result.annotated.warnings) tell(warning);
  std::string gap;
  for (const std::string& draft : result.annotated.drafts) {
    write_file(options.annotated_path, draft);
    gap = find_gap_within(limits, options, properties);
    if (gap.empty()) return;
  }
  if (!gap.empty())
    tell(options.annotated_path + ": warning: its annotations alone were not shown to be a proof: " + gap);
}

}  // namespace predicant::cli

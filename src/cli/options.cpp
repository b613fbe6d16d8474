#include "cli/options.h"

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/output.h"
#include "cli/task_file.h"
#include "engines/product.h"

namespace predicant::cli {
namespace {

constexpr const char* footer =
    R"(Arguments after -- go to Clang, as in: predicant verify a.c -- -Iinclude -DN=4

Exit status: 0 TRUE, 10 FALSE, 5 UNKNOWN, 2 bad usage or input, 6 internal error.)";

template <typename Value>
void add_choice(CLI::App& app, const std::string& name, Value& target,
                const std::map<std::string, Value>& values, const std::string& description) {
  app.add_option_function<std::string>(
         name, [&target, values](const std::string& word) { target = values.at(word); }, description)
      ->check(CLI::IsMember(values))
      ->type_name("");
}

template <typename Number>
void add_number(CLI::App& app, const std::string& name, const std::string& unit,
                std::optional<Number>& target, double least, const std::string& description) {
  const auto problem = [least](const std::string& word) -> std::string {
    constexpr double most = 1e7;
    double value = 0;
    if (CLI::detail::lexical_cast(word, value) && least <= value && value <= most) return {};
    return "'" + word + "' is not a number from " + CLI::detail::to_string(least) + " to 10000000";
  };
  app.add_option_function<Number>(
         name, [&target](const Number& value) { target = value; }, description)
      ->check(problem)
      ->type_name(unit);
}

void add_program_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("What to verify");
  app.add_option("FILE", options.source.files, "C files (.c, .i), or one SV-COMP task (.yml)")
      ->required()
      ->take_all()
      ->type_name("");
  app.add_option("--property", options.properties,
                 "assertions, unreach-call, error-label, no-overflow, no-div-by-zero, valid-shift,\n"
                 "valid-deref, valid-free, valid-memtrack, valid-memsafety or a .prp file. Repeatable.\n"
                 "Default: assertions, no-overflow, no-div-by-zero, valid-shift, valid-deref, valid-free")
      ->take_all()
      ->allow_extra_args(false)
      ->type_name("P");
  app.add_option("--entry", options.source.entry, "Start in this function, with any arguments (default main)")
      ->type_name("F");
  app.add_flag("--init-globals", options.source.init_globals, "With --entry, globals start as initialised");
  add_choice(app, "--data-model", options.source.data_model,
             {{"ILP32", frontend::DataModel::ILP32}, {"LP64", frontend::DataModel::LP64}}, "Default LP64");
  app.add_flag("--svcomp", options.source.svcomp,
               "malloc succeeds, and a function without a body has no side effects");
  app.add_flag("--plain-volatile", options.source.plain_volatile, "Treat volatile memory like any other");
}

void add_engine_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Engines");
  std::vector<std::string> names = engines::engine_names();
  names.insert(names.begin(), "auto");
  app.add_option("--engine", options.engine, "Default auto, which shares the time among several")
      ->check(CLI::IsMember(names))
      ->type_name("");
  app.add_option_function<std::vector<std::string>>(
         "--cpa", [&options](const auto& domains) { options.engine = CLI::detail::join(domains); },
         "Run these domains together, as in value,predicate")
      ->delimiter(',')
      ->take_all()
      ->allow_extra_args(false)
      ->check(CLI::IsMember(engines::domain_names()))
      ->excludes("--engine")
      ->type_name("LIST");
  add_choice(app, "--abstraction", options.search.abstraction,
             {{"boolean", engines::Abstraction::Boolean}, {"cartesian", engines::Abstraction::Cartesian}},
             "For predicate: any Boolean combination (default), or a conjunction");
  add_choice(app, "--blocks", options.search.blocks,
             {{"single", engines::Blocks::Single},
              {"loops", engines::Blocks::Loops},
              {"functions", engines::Blocks::Functions}},
             "For predicate: abstract after each statement, at loop heads (default), or also at calls");
  app.add_option("--predicates", options.predicates_path, "Start from these predicates")->type_name("FILE");
  app.add_flag_callback("--no-refine", [&options] { options.search.refine = false; }, "Add no predicates");
  app.add_flag_callback("--no-slice", [&options] { options.slice = false; }, "Keep what no error depends on");
  add_number(app, "--unwind", "N", options.search.unwind, 0,
             "For bmc and k-induction: unroll no further than this");
}

void add_limit_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Limits on the whole run");
  add_number(app, "--timeout", "SECONDS", options.timeout_seconds, 0.001, "Wall-clock time (default none)");
  add_number(app, "--memory", "MB", options.memory_mb, 1, "Default three quarters of the machine's");
  add_number(app, "--jobs", "N", options.jobs, 1, "Engines that run at once (default: one a core)");
}

void add_partial_result_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Partial results");
  app.add_flag("--all-violations", options.all_violations, "Go on after a violation, to find the others");
  app.add_option("--write-condition", options.written_condition_path, "For UNKNOWN, write what is verified")
      ->excludes("--all-violations")
      ->type_name("FILE");
  app.add_option("--condition", options.condition_path, "Search only what this condition leaves")
      ->type_name("FILE");
  app.add_option("--residual", options.residual_path, "For UNKNOWN, write what is left as a C program")
      ->excludes("--all-violations")
      ->type_name("FILE.c");
}

void add_output_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Output");
  app.add_flag("--json", options.json, "Print one JSON object in place of the text");
  app.add_flag("--stats", options.statistics, "Print statistics");
  app.add_option("--harness", options.harness_path, "For FALSE, write C that makes the program fail natively")
      ->type_name("FILE.c");
  app.add_option("--predicate-map", options.predicate_map_path, "Write the predicates that were found")
      ->type_name("FILE");
  app.add_option("--dot-cfa", options.cfa_path, "Draw the control-flow automata")->type_name("FILE.dot");
  app.add_option("--dot-arg", options.arg_path,
                 "Draw the abstract reachability graph, and as FILE.ENGINE-N.dot before each refinement")
      ->type_name("FILE.dot");
}

bool is_compiler_flag(const std::string& word) {
  return word.size() > 1 && word[0] == '-' &&
         std::string_view("DIOUWfgilms").find(word[1]) != std::string::npos;
}

/// An option that the chosen engine ignores is no error, since a script may try the same ones with each.
void note_idle_options(const CLI::App& app, const Options& options) {
  const auto note = [&](const std::string& option, bool has_effect, const std::string& setting) {
    if (app.count(option) > 0 && !has_effect) tell("note: " + option + " has no effect " + setting);
  };
  const std::string& engine = options.engine;
  const bool is_auto = engine == "auto";
  const bool has_predicates = engine.find("predicate") != std::string::npos;
  const bool unrolls = engine == "bmc" || engine == "k-induction";
  const bool has_blocks = !unrolls && engine != "guess" && engine != "testing";
  const std::string with_engine = "with the engine " + engine;
  note("--abstraction", is_auto || has_predicates, with_engine);
  note("--blocks", has_blocks, with_engine);
  note("--predicates", is_auto || has_predicates || engine == "k-induction" || engine == "guess",
       with_engine);
  note("--no-refine", has_predicates || engine == "impact" || engine == "value", with_engine);
  note("--unwind", is_auto || unrolls, with_engine);
  const bool may_name_entry =
      std::ranges::any_of(options.properties, [](const std::string& name) { return name.ends_with(".prp"); });
  note("--init-globals", options.source.entry != "main" || may_name_entry, "on a run that starts in main");
}

void parse_or_exit(CLI::App& app, const std::vector<std::string>& arguments) {
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    write_all(STDOUT_FILENO, app.help());
    exit_with(ExitStatus::Success);
  } catch (const CLI::CallForVersion&) {
    write_all(STDOUT_FILENO, app.version() + "\n");
    exit_with(ExitStatus::Success);
  } catch (const CLI::ParseError& error) {
    const auto flag = std::ranges::find_if(arguments, is_compiler_flag);
    const std::string hint = flag == arguments.end()
                                 ? ""
                                 : "\nFlags for Clang go after --, as in: predicant verify a.c -- " + *flag;
    throw ir::InputError(std::string("error: ") + error.what() + hint +
                         "\nRun 'predicant --help' for the options.");
  }
}

/// What the command line itself says takes precedence.
void adopt_task_file(const CLI::App& app, Options& options) {
  const std::vector<std::string>& files = options.source.files;
  const auto task_path = std::ranges::find_if(files, is_task_file);
  if (task_path == files.end()) return;
  if (files.size() > 1) throw ir::InputError(*task_path + ": error: a task file must be the only input");
  TaskFile task = read_task_file(*task_path, options.properties.empty());
  options.source.files = std::move(task.input_files);
  options.source.svcomp = true;
  if (options.properties.empty()) options.properties = std::move(task.property_files);
  if (task.data_model && app.count("--data-model") == 0) options.source.data_model = *task.data_model;
}

}  // namespace

Options parse_options(std::vector<std::string> arguments) {
  Options options;
  if (!arguments.empty() && arguments.front() == "verify") arguments.erase(arguments.begin());
  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    options.source.clang_flags.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }

  CLI::App app("Proves or refutes properties of C programs.", "predicant verify");
  app.set_version_flag("--version", "predicant " PREDICANT_VERSION);
  app.footer(footer);
  app.option_defaults()->take_last();
  add_program_options(app, options);
  add_engine_options(app, options);
  add_limit_options(app, options);
  add_partial_result_options(app, options);
  add_output_options(app, options);
  parse_or_exit(app, arguments);

  options.entry_is_named = app.count("--entry") > 0;
  // These would come to nothing if an engine without predicates answered first.
  const bool is_about_predicates =
      !options.search.refine || !options.predicate_map_path.empty() || !options.arg_path.empty();
  if (is_about_predicates && app.count("--engine") + app.count("--cpa") == 0) options.engine = "predicate";
  adopt_task_file(app, options);
  note_idle_options(app, options);
  options.search.cuts_paths = options.exports_condition();
  // A condition has to describe the states of the whole program.
  if (options.exports_condition()) options.slice = false;
  if (!options.residual_path.empty() && options.source.files.size() > 1)
    throw ir::InputError("error: --residual needs a program that is one source file");
  return options;
}

}  // namespace predicant::cli

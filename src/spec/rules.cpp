#include "spec/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "analysis/call_graph.h"
#include "ir/rule.h"
#include "spec/rules/parser.h"
#include "spec/shipped_rules.h"
#include "spec/source_text.h"

namespace predicant::spec {
namespace {

using frontend::Rule;

Rule read_rule(const std::string& argument) {
  if (argument.ends_with(ir::rule_extension)) return parse_rule(read_source_text(argument), argument);
  const std::string file = shipped_rule_file(argument);
  const std::optional<std::string_view> text = shipped_rule_text(file);
  if (!text) {
    throw ir::InputError(fmt::format("error: unknown rule '{}'; choose from {}, or name a {} file", argument,
                                     shipped_rule_names(), ir::rule_extension));
  }
  Rule rule = parse_rule(*text, file);
  rule.is_shipped = true;
  return rule;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t index = 1; index < row.size(); ++index) {
      const size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replaced, row[index] + 1, row[index - 1] + 1});
    }
  }
  return row.back();
}

/// The functions that the program uses, with or without a body, and then all else that it declares.
std::string suggestion_for(const std::string& name, const ir::Program& program) {
  constexpr size_t longest_name = 100;
  if (name.size() > longest_name || program.declared_names.contains(name)) return "";
  size_t least = std::clamp<size_t>(name.size() / 3, 1, 3) + 1;
  std::string nearest;
  const auto consider = [&](const std::string& other) {
    if (other == name || other.size() >= name.size() + least || name.size() >= other.size() + least) return;
    if (const size_t distance = edit_distance(name, other); distance < least) {
      least = distance;
      nearest = other;
    }
  };
  for (const ir::Function& function : program.functions) consider(function.name);
  for (const ir::External& external : program.externals) consider(external.name);
  for (const std::string& declared : program.declared_names) consider(declared);
  return nearest.empty() ? "" : "; did you mean " + nearest + "?";
}

}  // namespace

std::vector<Rule> read_rules(const std::vector<std::string>& paths_or_names) {
  std::vector<Rule> rules;
  for (const std::string& argument : paths_or_names) {
    Rule rule = read_rule(argument);
    const auto is_same = [&](const Rule& other) {
      std::error_code ignored;
      return other.file == rule.file || std::filesystem::equivalent(other.file, rule.file, ignored);
    };
    if (std::ranges::none_of(rules, is_same)) rules.push_back(std::move(rule));
  }
  return rules;
}

std::vector<std::string> warn_of_idle_handlers(const std::vector<Rule>& rules, const ir::Program& program) {
  if (rules.empty()) return {};
  std::set<std::pair<std::string_view, std::string>> called;
  const analysis::CallGraph calls(program);
  for (const ir::FunctionId id : calls.bottom_up())
    called.emplace(program.functions[id].position.file, program.functions[id].name);

  std::vector<std::string> warnings;
  for (const Rule& rule : rules) {
    bool is_used = false;
    for (const Rule::Handler& handler : rule.handlers) {
      if (called.contains({rule.file, handler.name()})) {
        is_used |= !handler.arguments.empty() || handler.result.known();
      } else if (!rule.is_shipped) {
        warnings.push_back(fmt::format("{}: warning: the program never calls {}, so {} checks nothing{}",
                                       handler.position.to_string(), handler.function, handler.name(),
                                       suggestion_for(handler.function, program)));
      }
    }
    if (rule.is_shipped && !is_used) {
      warnings.push_back(fmt::format("warning: the program calls none of the functions of the rule {}",
                                     std::filesystem::path(rule.file).stem().string()));
    }
  }
  return warnings;
}

}  // namespace predicant::spec

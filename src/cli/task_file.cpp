#include "cli/task_file.h"

#include <yaml-cpp/yaml.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace predicant::cli {
namespace {

[[noreturn]] void reject(const YAML::Node& node, const std::string& cause) {
  throw YAML::Exception(node.Mark(), cause);
}

YAML::Node required(const YAML::Node& map, const std::string& key) {
  if (!map.IsMap() || !map[key]) reject(map, "expected a mapping with the key '" + key + "'");
  return map[key];
}

std::string existing_file(const YAML::Node& name, const std::filesystem::path& folder) {
  if (!name.IsScalar()) reject(name, "expected the name of a file");
  const std::filesystem::path path = folder / name.Scalar();
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) reject(name, "no such file: " + path.string());
  return path;
}

std::vector<std::string> input_files(const YAML::Node& names, const std::filesystem::path& folder) {
  if (!names.IsSequence()) return {existing_file(names, folder)};
  std::vector<std::string> files;
  for (const YAML::Node& name : names) files.push_back(existing_file(name, folder));
  if (files.empty()) reject(names, "the task has no input file");
  return files;
}

/// Tasks also list the goals of test generators, which are nothing to prove.
bool is_coverage_goal(const std::string& path) {
  std::string first_word;
  std::ifstream(path) >> first_word;
  return first_word.starts_with("COVER");
}

std::vector<std::string> property_files(const YAML::Node& entries, const std::filesystem::path& folder) {
  if (!entries.IsSequence()) reject(entries, "expected a list of properties");
  std::vector<std::string> files;
  for (const YAML::Node& entry : entries) {
    std::string file = existing_file(required(entry, "property_file"), folder);
    if (!is_coverage_goal(file)) files.push_back(std::move(file));
  }
  if (files.empty()) reject(entries, "the task has no property to verify; name one with --property");
  return files;
}

std::optional<frontend::DataModel> data_model(const YAML::Node& options) {
  if (!options || options.IsNull()) return std::nullopt;
  if (!options.IsMap()) reject(options, "expected a mapping of options");
  if (const YAML::Node language = options["language"]; language && language.Scalar() != "C") {
    reject(language, "the language must be C");
  }
  const YAML::Node model = options["data_model"];
  if (!model) return std::nullopt;
  if (model.Scalar() == "ILP32") return frontend::DataModel::ILP32;
  if (model.Scalar() == "LP64") return frontend::DataModel::LP64;
  reject(model, "the data model must be ILP32 or LP64");
}

}  // namespace

bool is_task_file(const std::string& path) {
  return path.ends_with(".yml") || path.ends_with(".yaml");
}

TaskFile read_task_file(const std::string& path, bool with_properties) {
  std::ifstream file(path);
  file.peek();  // A directory opens, and fails only when it is read.
  if (file.fail()) throw ir::InputError(path + ": error: cannot read this file: " + std::strerror(errno));
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  try {
    const YAML::Node root = YAML::Load(file);
    TaskFile task{.input_files = input_files(required(root, "input_files"), folder),
                  .data_model = data_model(root["options"])};
    if (with_properties) task.property_files = property_files(required(root, "properties"), folder);
    return task;
  } catch (const YAML::Exception& error) {
    const auto from_one = [](int index) { return static_cast<unsigned>(std::max(index, 0) + 1); };
    throw ir::InputError({ir::intern(path), from_one(error.mark.line), from_one(error.mark.column)},
                         error.msg);
  }
}

}  // namespace predicant::cli

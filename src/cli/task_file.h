#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/frontend.h"

namespace predicant::cli {

/// An SV-COMP task definition, with paths that lead from the working directory. The expected verdicts are
/// never read.
struct TaskFile {
  std::vector<std::string> input_files;
  std::vector<std::string> property_files;
  std::optional<frontend::DataModel> data_model;
};

bool is_task_file(const std::string& path);
/// Throws ir::InputError.
TaskFile read_task_file(const std::string& path, bool with_properties);

}  // namespace predicant::cli

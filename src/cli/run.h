#pragma once

#include <functional>
#include <string>
#include <vector>

namespace predicant::cli {

struct Limits;
struct Options;

/// Carries out a command line and ends the process.
[[noreturn]] void run(const std::vector<std::string>& arguments);

/// For --help.
std::string list_of_commands();

/// Does a command's work, which is to end the process or throw, under the limits that the options set.
[[noreturn]] void run_within_limits(const Options& options,
                                    const std::function<void(const Options&, const Limits&)>& work);

}  // namespace predicant::cli

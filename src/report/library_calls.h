// What the outside world gave to each call of the library, put together from the single inputs of a trace.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/verdict.h"

namespace predicant::report {

/// Bytes that a call puts into memory.
struct Block {
  /// Stands for each byte that the run never looks at.
  static constexpr char filler = 'x';

  uint64_t length = 0;
  std::string known;  ///< Up to the last byte that the run looks at.
  bool is_string = false;
  const check::Trace::Input* value = nullptr;  ///< If it is one number.
};

struct LibraryCall {
  std::string function;  ///< `argv` for an argument of the program.
  /// Where the call begins in the trace, followed by those of its other inputs that are accounted for here.
  std::vector<const check::Trace::Input*> inputs;
  ir::Integer result;         ///< For a function that fills one block, the length. Negative for a failure.
  std::vector<Block> blocks;  ///< For a scan, one for each conversion that succeeds.
  bool meets_end = false;     ///< Whether the stream is at its end afterwards.

  const ir::Position& position() const { return inputs.front()->position; }
  bool is_scan() const { return function.ends_with("scanf"); }
  bool reads_letter() const { return function.ends_with("getc") || function == "getchar"; }
};

/// In the order of the run. Whether a write, say, fails is an input too, but no call of this kind.
std::vector<LibraryCall> library_calls(const check::Trace& trace, const ir::Program& program);

/// For an input that says whether a mishap occurs, that mishap: "a write fails".
std::optional<std::string> mishap_of(const check::Trace::Input& input);

/// The value as it lies in memory. Nothing if a native run would need other bytes.
std::optional<std::string> bytes_of(const check::Trace::Input& input, const ir::Program& program);

}  // namespace predicant::report

#include "report/external_write.h"

namespace predicant::report {

std::optional<ExternalWrite> ExternalWrite::of(const check::Trace::Input& input) {
  const size_t colon = input.origin.find(": ");
  if (input.choice != ir::Choice::ExternalWrite || colon == std::string::npos) return std::nullopt;
  ExternalWrite write{.function = input.origin.substr(0, colon)};
  const std::string place = input.origin.substr(colon + 2);
  const std::string last_word = place.substr(place.find(' ') + 1);
  if (place.starts_with("argument ")) write.argument = std::stoul(last_word);
  if (place.starts_with("variable ")) write.variable = last_word;
  return write;
}

}  // namespace predicant::report

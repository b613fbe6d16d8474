// Where the host's float and double are IEEE 754's, it does the common operators, many times faster.
#include <bit>
#include <cfloat>
#include <cmath>
#include <limits>
#include <optional>

#include "ir/floating.h"

namespace predicant::ir {
namespace {

constexpr bool host_is_exact = std::numeric_limits<double>::is_iec559 && FLT_EVAL_METHOD == 0;

template <typename Host, typename Pattern>
std::optional<Integer> apply_on_host(Op op, std::span<const Integer> operands) {
  const auto a = std::bit_cast<Host>(static_cast<Pattern>(operands.front().to_int64()));
  const auto b = std::bit_cast<Host>(static_cast<Pattern>(operands.back().to_int64()));
  const auto pattern = [](Host result) {
    return std::isnan(result) ? FloatFormat::of_width(8 * sizeof(Host)).nan()
                              : std::bit_cast<Pattern>(result);
  };
  switch (op) {
    case Op::FloatAdd: return pattern(a + b);
    case Op::FloatMultiply: return pattern(a * b);
    case Op::FloatDivide: return pattern(a / b);
    case Op::FloatSqrt: return pattern(std::sqrt(a));
    case Op::FloatLess: return a < b;
    case Op::FloatEqual: return a == b;
    default: return std::nullopt;
  }
}

}  // namespace

Integer apply_float(const Node& node, std::span<const Integer> operands) {
  std::optional<Integer> result;
  if (host_is_exact && node.type.bits == 32) result = apply_on_host<float, uint32_t>(node.op, operands);
  if (host_is_exact && node.type.bits == 64) result = apply_on_host<double, uint64_t>(node.op, operands);
  return result ? *result : apply_float_in_software(node, operands);
}

}  // namespace predicant::ir

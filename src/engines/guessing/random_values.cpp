#include "engines/guessing/random_values.h"

#include <algorithm>
#include <set>

#include "ir/build.h"
#include "ir/floating.h"
#include "ir/walk.h"

namespace predicant::engines {

using ir::Expr;
using ir::Integer;
using ir::Op;

RandomValues::RandomValues(const ir::Program& program) {
  std::vector<Expr> operands;
  for (const ir::Function& function : program.functions) {
    for (const ir::Location& location : function.locations) {
      for (const ir::Edge& edge : location.edges) {
        if (!function.is_model)
          std::ranges::copy(ir::operands_of(edge.statement), std::back_inserter(operands));
      }
    }
  }
  std::set<Integer> constants{0};
  for (const Expr node : ir::nodes_of(operands)) {
    if (node.is_constant() || ir::is_comparison(node)) constants.insert(node.value());
    if (!node.is(Op::FloatLess) && !node.is(Op::FloatEqual)) continue;
    for (const Expr operand : node.operands()) {
      if (operand.is_constant()) float_constants_[node.type().bits].push_back(operand.value());
    }
  }
  constants_.assign(constants.begin(), constants.end());
}

void RandomValues::begin_run(bool small) {
  const auto last = static_cast<uint64_t>(small ? Style::Medium : Style::Any);
  styles_.resize(1 + below(3));
  for (Style& style : styles_) style = static_cast<Style>(below(last + 1));
  if (!small && below(3) == 0) styles_ = {Style::Rewarded};
  salt_ = random_();
  mixes_ = below(4) == 0;
}

uint64_t RandomValues::habit(uint64_t origin) const {
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return (((origin * golden_ratio) ^ salt_) * golden_ratio) >> 32;
}

void RandomValues::reward(uint64_t origin, const Integer& value) {
  constexpr size_t most_values = 32;
  std::vector<Integer>& values = rewarded_[origin];
  if (values.size() < most_values && std::ranges::count(values, value) == 0) values.push_back(value);
}

Integer RandomValues::draw(uint64_t origin, ir::Type type) {
  const Style style = styles_[(mixes_ ? random_() : habit(origin)) % styles_.size()];
  if (style == Style::Rewarded) {
    const auto found = rewarded_.find(origin);
    if (found != rewarded_.end()) return found->second[below(found->second.size())];
  }
  if (type.is_float()) return draw_float(style, origin, type);
  return draw_integer(style, origin, type).wrapped(type.bits, type.is_signed);
}

Integer RandomValues::draw_integer(Style style, uint64_t origin, ir::Type type) {
  switch (style) {
    case Style::Bit: return below(2);
    case Style::Rewarded:
    case Style::Digit: return below(10);
    case Style::Positive: return 1 + below(40);
    case Style::Signed: return type.is_signed ? Integer(below(41)) - 20 : Integer(below(21));
    case Style::Medium: return below(uint64_t{32} << below(6));
    case Style::Fixed: return habit(origin + 1) % 3;
    case Style::Constant: return constants_[below(constants_.size())] + below(2) - below(2);
    case Style::Extreme: return below(2) == 0 ? type.max() - below(3) : type.min() + below(3);
    case Style::Any: break;
  }
  const Integer bits = random_() >> (below(2) == 0 ? 0 : below(64));
  return below(4) == 0 ? -bits : bits;
}

Integer RandomValues::draw_float(Style style, uint64_t origin, ir::Type type) {
  const ir::FloatFormat format = ir::FloatFormat::of_width(type.bits);
  const Integer sign = Integer::power_of_two(type.bits - 1);
  const std::vector<Integer>& constants = float_constants_[type.bits];
  if (style == Style::Constant && !constants.empty()) {
    // The neighbours of a pattern are the nearest floats.
    const Integer offset = below(2) == 0 ? Integer(below(3)) - 1 : Integer(below(1 << 22)) - (1 << 21);
    return (constants[below(constants.size())] + offset).wrapped(type.bits, false);
  }
  if (style == Style::Extreme) {
    const std::vector<Integer> special{0, 1, format.infinity() - 1, format.infinity(), format.nan()};
    return special[below(special.size())] + sign * below(2);
  }
  if (style == Style::Any) return ((Integer(random_()) << 64) + random_()).wrapped(type.bits, false);
  const Integer whole = draw_integer(style, origin, ir::Type::integer(32, true));
  constexpr int places = 7;
  constexpr int64_t one = 10'000'000;
  const Integer fraction = habit(origin + 2) % 4 == 0 ? 0 : below(one);
  return ir::float_from_decimal(abs(whole) * one + fraction, -places, type) + (whole < 0 ? sign : 0);
}

}  // namespace predicant::engines

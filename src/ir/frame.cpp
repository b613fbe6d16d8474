#include "ir/frame.h"

#include <unordered_map>

#include "ir/build.h"

namespace predicant::ir {
namespace {

std::unordered_map<Expr, Frame>& frames() {
  static auto* all = new std::unordered_map<Expr, Frame>;
  return *all;
}

}  // namespace

Expr Span::bytes() const {
  return (count - number(1)) * number(stride) + number(size);
}

Expr make_frame_symbol(Frame frame) {
  return frames().emplace(make_symbol("assigns", Type::boolean()), std::move(frame)).first->first;
}

const Frame* frame_of(Expr symbol) {
  const auto found = frames().find(symbol);
  return found != frames().end() ? &found->second : nullptr;
}

}  // namespace predicant::ir

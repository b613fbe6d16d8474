#include "domains/numeric/octagon.h"

namespace predicant::domains {

using ir::Integer;

Octagon::Octagon(std::span<const ir::Bounds> dimensions) : sides_(2 * dimensions.size()) {
  std::vector<Integer> highest;
  for (const ir::Bounds& bounds : dimensions) highest.insert(highest.end(), {bounds.high, -bounds.low});
  for (Side a = 0; a < sides_; ++a) {
    for (Side b = 0; b < sides_; ++b) limits_.push_back(b == (a ^ 1) ? 0 : highest[a] + highest[b]);
  }
}

void Octagon::constrain(Side a, Side b, const Integer& limit) {
  if (limit < limits_[a * sides_ + b]) limits_[a * sides_ + b] = limits_[b * sides_ + a] = limit;
}

bool Octagon::close() {
  for (Side via = 0; via < sides_; ++via) {
    for (Side a = 0; a < sides_; ++a) {
      for (Side b = 0; b < sides_; ++b) constrain(a, b, limit(a, via) + limit(via ^ 1, b));
      if (limit(a, a ^ 1) < 0) return false;
    }
  }
  for (Side a = 0; a < sides_; ++a) {
    if (limit(a) + limit(a ^ 1) < 0) return false;
    for (Side b = a; b < sides_; ++b) constrain(a, b, limit(a) + limit(b));
  }
  return true;
}

}  // namespace predicant::domains

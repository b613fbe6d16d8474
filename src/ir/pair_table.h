#pragma once

#include <vector>

#include "ir/expr.h"

namespace predicant::ir::detail {

/// Remembers the results of a function of two expressions. An unrolling asks it many millions of times, so
/// it is one flat array.
class PairTable {
 public:
  /// Empty if there is none.
  Expr find(Expr a, Expr b) const { return slots_[place_of(key_of(a, b))].result; }

  /// The first result for a pair stays.
  void insert(Expr a, Expr b, Expr result) {
    if (3 * size_ >= 2 * slots_.size()) grow();
    const uint64_t key = key_of(a, b);
    if (Slot& slot = slots_[place_of(key)]; slot.result.empty()) {
      slot = {key, result};
      ++size_;
    }
  }

 private:
  struct Slot {
    uint64_t key = 0;
    Expr result;
  };

  static uint64_t key_of(Expr a, Expr b) { return uint64_t{a.id()} << 32U | b.id(); }

  size_t place_of(uint64_t key) const {
    constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    const size_t mask = slots_.size() - 1;
    size_t place = ((key ^ key >> 29U) * golden_ratio >> 32U) & mask;
    while (!slots_[place].result.empty() && slots_[place].key != key) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (!slot.result.empty()) slots_[place_of(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  size_t size_ = 0;
};

}  // namespace predicant::ir::detail

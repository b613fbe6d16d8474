// Arrays. A read is pushed through all writes as soon as it is built, so a solver only ever sees reads of
// array variables, and a read at a known address is usually just the value that was written there.
#include <algorithm>
#include <deque>
#include <unordered_set>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/node_table.h"
#include "ir/pair_table.h"
#include "ir/write_index.h"

namespace predicant::ir {

using detail::make;

namespace {

/// Lets a read pass a run of Stores at once. Lengths follow Myers' random-access stack, so that reading an
/// array that a loop has filled takes logarithmic time.
struct Shortcut {
  Expr below;
  size_t length = 1;
  Bounds indices;
};

class Shortcuts {
 public:
  bool contains(Expr write) const { return write.id() < by_id_.size() && by_id_[write.id()] != nullptr; }
  const Shortcut& at(Expr write) const { return *by_id_[write.id()]; }
  void add(Expr write, const Shortcut& shortcut) {
    if (by_id_.size() <= write.id()) by_id_.resize(write.id() + 1);
    by_id_[write.id()] = &kept_.emplace_back(shortcut);
  }

 private:
  std::deque<Shortcut> kept_;
  std::vector<const Shortcut*> by_id_;
};

Shortcuts& shortcuts() {
  static auto* table = new Shortcuts;
  return *table;
}

void add_shortcut(Expr write) {
  if (shortcuts().contains(write)) return;
  Shortcut shortcut{write[0], 1, write[1].bounds()};
  if (write[0].is(Op::Store)) {
    const Shortcut& first = shortcuts().at(write[0]);
    const Shortcut* second = first.below.is(Op::Store) ? &shortcuts().at(first.below) : nullptr;
    if (second != nullptr && second->length == first.length) {
      const Bounds& own = write[1].bounds();
      shortcut = {second->below,
                  2 * first.length + 1,
                  {std::min({own.low, first.indices.low, second->indices.low}),
                   std::max({own.high, first.indices.high, second->indices.high}),
                   own.finite && first.indices.finite && second->indices.finite}};
    }
  }
  shortcuts().add(write, shortcut);
}

bool are_disjoint(const Bounds& a, const Bounds& b) {
  return a.finite && b.finite && (a.high < b.low || b.high < a.low);
}

/// Whether the outermost operator of `array` decides the cell, rather than the array below it.
Expr takes_effect(Expr array, Expr index) {
  if (array.is(Op::Ite)) return array[0];
  if (array.is(Op::Store)) return equal(index, array[1]);
  return less_equal(array[1], index) && less(index, array[1] + array[2]);
}

/// Shortcuts reach any cell of an array that was filled in order within this many steps.
constexpr size_t longest_walk = 64;

class Reader {
 public:
  Expr read(Expr array, Expr index) {
    pending_.emplace_back(array, index);
    while (!pending_.empty()) {
      const auto [next_array, next_index] = pending_.back();
      if (const Expr value = try_read(next_array, next_index)) {
        results_.insert(next_array, next_index, value);
        pending_.pop_back();
      }
    }
    return known(array, index);
  }

 private:
  Expr known(Expr array, Expr index) const { return results_.find(array, index); }

  /// The cell if it is known; otherwise empty, and it is read next.
  Expr need(Expr array, Expr index) {
    const Expr value = known(array, index);
    if (value.empty()) pending_.emplace_back(array, index);
    return value;
  }

  Expr try_read(Expr array, Expr index) {
    for (size_t steps = 0;; ++steps) {
      if (steps >= longest_walk && index.is_constant()) array = detail::skip_writes_elsewhere(array, index);
      if (array.is(Op::Store) && are_disjoint(shortcuts().at(array).indices, index.bounds())) {
        array = shortcuts().at(array).below;
        continue;
      }
      if (const Expr value = known(array, index)) return value;
      if (array.is(Op::Uniform)) return array[0];
      if (is_choice(index)) return read_at_choice(array, index);
      if (array.is(Op::Variable)) return make(Op::Select, Sort::Int, {array, index}, 0, array.type());
      const Expr hit = takes_effect(array, index);
      if (!hit.is_false()) return read_at_write(array, index, hit);
      array = array[0];
    }
  }

  Expr read_at_choice(Expr array, Expr index) {
    const auto is_missing = [&](Expr leaf) { return need(array, leaf).empty(); };
    if (std::ranges::count_if(values_of(index), is_missing) > 0) return {};
    return distribute(index, [&](Expr leaf) { return known(array, leaf); });
  }

  Expr read_at_write(Expr array, Expr index, Expr hit) {
    if (array.is(Op::Ite)) return choose(hit, {array[1], index}, {array[2], index});
    if (array.is(Op::Copy)) return choose(hit, {array[3], index - array[1] + array[4]}, {array[0], index});
    const Expr written = array.operands().back();
    if (hit.is_true()) return written;
    const Expr earlier = need(array[0], index);
    return earlier ? ite(hit, written, earlier) : Expr();
  }

  Expr choose(Expr condition, std::pair<Expr, Expr> first, std::pair<Expr, Expr> second) {
    const Expr then = need(first.first, first.second);
    if (then.empty() || condition.is_true()) return then;
    const Expr otherwise = need(second.first, second.second);
    return otherwise ? ite(condition, then, otherwise) : Expr();
  }

  std::vector<std::pair<Expr, Expr>> pending_;
  detail::PairTable results_;
};

bool is_empty_range(Expr length) {
  return length.bounds().finite && length.bounds().high <= 0;
}

}  // namespace

Expr select(Expr array, Expr index) {
  static auto* reader = new Reader;
  return reader->read(array, index);
}

Expr store(Expr array, Expr index, Expr value) {
  if (array.is(Op::Store) && array[1] == index) array = array[0];
  const Expr write = make(Op::Store, Sort::Array, {array, index, value}, 0, array.type());
  add_shortcut(write);
  return write;
}

Expr fill(Expr array, Expr start, Expr length, Expr value) {
  if (is_empty_range(length)) return array;
  return make(Op::Fill, Sort::Array, {array, start, length, value}, 0, array.type());
}

Expr copy(Expr array, Expr start, Expr length, Expr source, Expr source_start) {
  if (is_empty_range(length)) return array;
  return make(Op::Copy, Sort::Array, {array, start, length, source, source_start}, 0, array.type());
}

Expr uniform(Expr value, Type type) {
  return make(Op::Uniform, Sort::Array, {value}, 0, type);
}

Expr cell_index() {
  static const Expr index = make_symbol("\\cell", Type::pointer());
  return index;
}

Expr any_cell(Expr array, Expr body) {
  return body.is_false() ? body : make(Op::AnyCell, Sort::Bool, {array, body});
}

std::vector<Expr> written_indices(Expr array) {
  constexpr size_t max_visits = 100000;  // Copies of copies multiply; stopping early only finds fewer.
  std::vector<Expr> indices;
  std::unordered_set<uint64_t> seen;
  std::vector<std::pair<Expr, Expr>> pending{{array, number(0)}};  // with the distance that copies move it
  while (!pending.empty() && seen.size() < max_visits) {
    const auto [next, moved] = pending.back();
    pending.pop_back();
    if (!seen.insert(uint64_t{next.id()} << 32U | moved.id()).second) continue;
    if (next.is(Op::Store)) indices.push_back(next[1] + moved);
    if (next.is(Op::Copy)) pending.emplace_back(next[3], moved + next[1] - next[4]);
    if (next.is(Op::Ite)) {
      pending.emplace_back(next[1], moved);
      pending.emplace_back(next[2], moved);
    } else if (!next.is(Op::Variable) && !next.is(Op::Uniform)) {
      pending.emplace_back(next[0], moved);
    }
  }
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

Expr address(uint32_t object) {
  return make(Op::Address, Sort::Int, {}, object, Type::pointer());
}

Expr load(Expr address, Type type) {
  return make(Op::Load, Sort::Int, {address}, 0, type);
}

Expr pointer_to_int(Expr pointer, Type type) {
  if (pointer == number(0)) return pointer;
  return make(Op::PointerToInt, Sort::Int, {pointer}, 0, type);
}

Expr int_to_pointer(Expr integer) {
  return integer == number(0) ? integer : make(Op::IntToPointer, Sort::Int, {integer}, 0, Type::pointer());
}

Expr valid(Expr address, Expr bytes, bool writable) {
  return make(Op::Valid, Sort::Bool, {address, bytes}, writable ? 1 : 0);
}

Expr old(Expr expr, FunctionId function) {
  return expr.is_constant() ? expr : make(Op::Old, expr.sort(), {expr}, function, expr.type());
}

}  // namespace predicant::ir

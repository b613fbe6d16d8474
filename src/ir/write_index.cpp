// A write is filed under its address if that is a constant, or else under the one object that it stays in.
// Filed writes form trees, each on top of an array that is not filed. A read takes the latest writes that are
// filed under its address and its object, and asks of each whether it lies on the way down.
#include "ir/write_index.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <unordered_map>

namespace predicant::ir::detail {
namespace {

/// Walking past this many writes costs about as much as asking after one.
constexpr uint32_t steps_per_question = 16;

struct Key {
  Integer number;
  bool is_object = false;

  bool operator==(const Key&) const = default;
};

struct KeyHash {
  size_t operator()(const Key& key) const { return 2 * key.number.hash() + (key.is_object ? 1 : 0); }
};

Key object_key(const Integer& address) {
  return {(address + Integer::power_of_two(offset_bits - 1)) >> offset_bits, true};
}

std::optional<Key> key_of(Expr write) {
  const bool is_single = write.is(Op::Store);
  if (!is_single && !write.is(Op::Fill) && !write.is(Op::Copy)) return std::nullopt;
  if (is_single && write[1].is_constant()) return Key{write[1].value()};
  const Bounds& start = write[1].bounds();
  const Bounds length = is_single ? Bounds{1, 1} : write[2].bounds();
  if (!start.finite || !length.finite) return std::nullopt;
  const Key key = object_key(start.low);
  return key == object_key(start.high + length.high - 1) ? std::optional(key) : std::nullopt;
}

struct Entry {
  Expr write;
  Expr floor;  ///< The first array below that is not filed.
  const Entry* parent = nullptr;
  const Entry* jump = nullptr;  ///< An ancestor, as in Myers' random-access stack; itself at depth 0.
  uint32_t depth = 0;
  const std::vector<const Entry*>* file = nullptr;

  bool rests_on(const Entry& other) const {
    const Entry* at = this;
    while (at->depth > other.depth) at = at->jump->depth >= other.depth ? at->jump : at->parent;
    return at == &other;
  }
};

class WriteIndex {
 public:
  static WriteIndex& instance() {
    static auto* index = new WriteIndex;
    return *index;
  }

  Expr skip(Expr array, Expr index) {
    add_all(array);
    const Entry* top = find(array);
    if (top == nullptr) return array;
    const File* at_address = find(Key{index.value()});
    const File* in_object = find(object_key(index.value()));
    uint32_t questions = top->depth / steps_per_question;
    Expr last = top->floor;
    if (raise_to_last_in(at_address, *top, questions, last) &&
        raise_to_last_in(in_object, *top, questions, last))
      return last;
    const Entry* at = top;
    while (at != nullptr && at->file != at_address && at->file != in_object) at = at->parent;
    return at != nullptr ? at->write : top->floor;
  }

 private:
  using File = std::vector<const Entry*>;  ///< In the order in which the writes were made.

  void add_all(Expr array) {
    std::vector<std::pair<Expr, Key>> missing;
    for (; !entries_.contains(array); array = array[0]) {
      const std::optional<Key> key = key_of(array);
      if (!key) break;
      missing.emplace_back(array, *key);
    }
    for (const auto& [write, key] : std::views::reverse(missing)) add(write, key);
  }

  void add(Expr write, const Key& key) {
    Entry& entry = entries_[write];
    File& file = files_[key];
    entry = {.write = write, .floor = write[0], .parent = find(write[0]), .jump = &entry, .file = &file};
    file.insert(std::ranges::upper_bound(file, write, std::less(), &Entry::write), &entry);
    if (const Entry* parent = entry.parent) {
      const Entry* far = parent->jump;
      entry.floor = parent->floor;
      entry.depth = parent->depth + 1;
      entry.jump = parent->depth - far->depth == far->depth - far->jump->depth ? far->jump : parent;
    }
  }

  /// Moves `last` up to the file's latest write that `top` rests on. False if the questions run out.
  static bool raise_to_last_in(const File* file, const Entry& top, uint32_t& questions, Expr& last) {
    if (file == nullptr) return true;
    auto next = std::ranges::upper_bound(*file, top.write, std::less(), &Entry::write);
    while (next != file->begin() && last < (*--next)->write) {
      if (questions-- == 0) return false;
      if (top.rests_on(**next)) last = (*next)->write;
    }
    return true;
  }

  const Entry* find(Expr write) const {
    const auto found = entries_.find(write);
    return found == entries_.end() ? nullptr : &found->second;
  }

  const File* find(const Key& key) const {
    const auto found = files_.find(key);
    return found == files_.end() ? nullptr : &found->second;
  }

  std::unordered_map<Expr, Entry> entries_;
  std::unordered_map<Key, File, KeyHash> files_;
};

}  // namespace

Expr skip_writes_elsewhere(Expr array, Expr index) {
  return WriteIndex::instance().skip(array, index);
}

}  // namespace predicant::ir::detail

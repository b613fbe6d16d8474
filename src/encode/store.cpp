#include "encode/store.h"

#include <algorithm>
#include <unordered_map>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/walk.h"

namespace predicant::encode {
namespace {

using ir::Expr;

/// An expression laid out for repeated evaluation: its nodes in order, and where their operands are. The body
/// of an AnyCell is not among them, since it is evaluated once for each cell.
struct Tape {
  explicit Tape(Expr root) {
    std::unordered_map<Expr, uint32_t> slots;
    const auto append = [&](Expr node) {
      slots.emplace(node, nodes.size());
      nodes.push_back(node);
    };
    ir::post_order(
        root,
        [&](Expr node) {
          if (node.is(ir::Op::AnyCell) && !slots.contains(node)) append(node);
          return slots.contains(node);
        },
        [&](Expr node) {
          for (const Expr operand : node.operands()) operand_slots.push_back(slots.at(operand));
          append(node);
          if (node.is(ir::Op::Variable) && node.sort() == ir::Sort::Int && node.type().is_pointer())
            pointers.push_back(node);
        });
  }

  std::vector<Expr> nodes;
  std::vector<uint32_t> operand_slots;
  std::vector<Expr> pointers;
};

const Tape& tape_of(Expr root) {
  static auto* tapes = new std::unordered_map<Expr, Tape>;
  return tapes->try_emplace(root, root).first->second;
}

Expr expand_any_cell(Expr node, Store values) {
  std::vector<Expr> cases;
  for (const Expr index : ir::written_indices(values.evaluate(node[0]))) {
    values.set(ir::cell_index(), index);
    cases.push_back(values.evaluate(node[1]));
    if (cases.back().is_true()) break;
  }
  return ir::any_of(std::move(cases));
}

Expr play(const Tape& tape, const Store& values, Expr fixed = {}, Expr fixed_value = {}) {
  static std::vector<Expr> results;  // A nested evaluation uses the part after this one's.
  static std::vector<Expr> operands;
  const size_t first = results.size();
  auto slot = tape.operand_slots.begin();
  for (const Expr node : tape.nodes) {
    if (node.is(ir::Op::Variable)) {
      results.push_back(node == fixed ? fixed_value : values.get(node));
    } else if (node.is(ir::Op::AnyCell)) {
      results.push_back(expand_any_cell(node, values));
    } else {
      operands.clear();
      for (size_t i = 0; i < node.operands().size(); ++i) operands.push_back(results[first + *slot++]);
      results.push_back(ir::rebuild(node, operands));
    }
  }
  const Expr result = results.back();
  results.resize(first);
  return result;
}

template <typename T>
T& own(std::shared_ptr<T>& shared) {
  if (!shared) shared = std::make_shared<T>();
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

template <typename T>
const T& or_empty(const T* part) {
  static const T empty;
  return part != nullptr ? *part : empty;
}

}  // namespace

Expr Store::get(Expr variable) const {
  const size_t index = variable.variable().index;
  const size_t book = index / fan_out / fan_out;
  if (book >= books_.size() || !books_[book]) return variable;
  const Page* page = (*books_[book])[index / fan_out % fan_out].get();
  const Expr value = page != nullptr ? (*page)[index % fan_out].value : Expr();
  return value ? value : variable;
}

void Store::set(Expr variable, Expr value) {
  if (get(variable) == value) return;
  const size_t index = variable.variable().index;
  const size_t book = index / fan_out / fan_out;
  if (book >= books_.size()) books_.resize(book + 1);
  own(own(books_[book])[index / fan_out % fan_out])[index % fan_out] =
      value == variable ? Binding{} : Binding{variable, value};
}

Expr Store::evaluate(Expr expr) const {
  if (expr.is_constant()) return expr;
  if (expr.is(ir::Op::Variable)) return get(expr);
  const Tape& tape = tape_of(expr);
  const auto pointer = std::ranges::find_if(tape.pointers, [&](Expr one) { return ir::is_choice(get(one)); });
  if (pointer == tape.pointers.end() || expr.sort() == ir::Sort::Array) return play(tape, *this);
  // Taken one target at a time, a pointer's object, offset and cell stay related.
  return ir::distribute(get(*pointer), [&](Expr target) { return play(tape, *this, *pointer, target); });
}

void Store::for_each_difference(const Store& other, const Visitor& visit) const {
  for (size_t book = 0; book < std::max(books_.size(), other.books_.size()); ++book) {
    const Book& my_book = or_empty(book < books_.size() ? books_[book].get() : nullptr);
    const Book& their_book = or_empty(book < other.books_.size() ? other.books_[book].get() : nullptr);
    if (&my_book == &their_book) continue;
    for (size_t page = 0; page < fan_out; ++page) {
      if (my_book[page] == their_book[page]) continue;
      for (size_t line = 0; line < fan_out; ++line) {
        const Binding& mine = or_empty(my_book[page].get())[line];
        const Binding& theirs = or_empty(their_book[page].get())[line];
        if (mine.value == theirs.value) continue;
        const Expr variable = mine.value ? mine.variable : theirs.variable;
        visit(variable, mine.value ? mine.value : variable, theirs.value ? theirs.value : variable);
      }
    }
  }
}

void Store::for_each(const std::function<void(Expr, Expr)>& visit) const {
  for_each_difference({}, [&](Expr variable, Expr value, Expr) { visit(variable, value); });
}

bool is_closed(Expr value) {
  if (value.sort() != ir::Sort::Array) return value.is_constant();
  static auto* verdicts = new std::unordered_map<Expr, bool>;
  ir::post_order(
      value, [](Expr node) { return node.sort() != ir::Sort::Array || verdicts->contains(node); },
      [](Expr node) {
        verdicts->emplace(node,
                          !node.is(ir::Op::Variable) && std::ranges::all_of(node.operands(), is_closed));
      });
  return verdicts->at(value);
}

}  // namespace predicant::encode

// Hash-consing. Nodes live as long as the process, which is never longer than one verification.
#include "ir/node_table.h"

#include <algorithm>
#include <deque>

#include "ir/build.h"
#include "ir/choices.h"
#include "ir/evaluate.h"

namespace predicant::ir {
namespace {

size_t hash_of(const Node& node) {
  size_t hash = static_cast<size_t>(node.op) * 4 + static_cast<size_t>(node.sort);
  const auto mix = [&hash](size_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  };
  mix(node.type.bits);
  mix(node.value.hash());
  for (const Expr operand : node.operands) mix(operand.id());
  for (const Integer& coefficient : node.coefficients) mix(coefficient.hash());
  return hash;
}

bool same(const Node& a, const Node& b) {
  return a.op == b.op && a.sort == b.sort && a.type == b.type && a.value == b.value &&
         a.operands == b.operands && a.coefficients == b.coefficients;
}

class NodeTable {
 public:
  static NodeTable& instance() {
    static auto* table = new NodeTable;  // Never destroyed: freeing millions of nodes would delay the exit.
    return *table;
  }

  const Node* find(const Node& wanted, size_t hash) const {
    for (size_t i = hash & mask(); slots_[i].node != nullptr; i = (i + 1) & mask()) {
      if (slots_[i].hash == hash && same(*slots_[i].node, wanted)) return slots_[i].node;
    }
    return nullptr;
  }

  const Node* keep(Node node) {
    node.id = nodes_.size();
    record_leaves(node);
    return &nodes_.emplace_back(std::move(node));
  }

  const Node* insert(Node node, size_t hash) {
    if (2 * nodes_.size() >= slots_.size()) grow();
    const Node* kept = keep(std::move(node));
    place({hash, kept});
    return kept;
  }

  const Variable* keep(Variable variable) {
    variable.index = variables_.size();
    return &variables_.emplace_back(std::move(variable));
  }

 private:
  struct Slot {
    size_t hash = 0;
    const Node* node = nullptr;
  };

  size_t mask() const { return slots_.size() - 1; }

  void place(Slot slot) {
    size_t i = slot.hash & mask();
    while (slots_[i].node != nullptr) i = (i + 1) & mask();
    slots_[i] = slot;
  }

  void grow() {
    std::vector<Slot> old(4 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.node != nullptr) place(slot);
    }
  }

  std::deque<Node> nodes_;
  std::deque<Variable> variables_;
  std::vector<Slot> slots_ = std::vector<Slot>(1 << 10);
};

bool is_computable(const Node& node) {
  return node.op != Op::Constant && node.op < Op::Select && node.sort != Sort::Array &&
         std::ranges::all_of(node.operands, &Expr::is_constant);
}

}  // namespace

Expr make_variable(Variable variable) {
  static uint32_t binders = 0;
  Node node{.op = Op::Variable, .type = variable.type, .bounds = Bounds::of(variable.type)};
  if (variable.role == Variable::Role::Bound) node.binder_level = ++binders;
  if (variable.type.kind == Type::Kind::Bool) node.sort = Sort::Bool;
  if (variable.is_array) node.sort = Sort::Array;
  node.variable = NodeTable::instance().keep(std::move(variable));
  return Expr(NodeTable::instance().keep(std::move(node)));
}

Expr make_symbol_like(Expr like) {
  const Variable& model = like.variable();
  return make_variable({.name = model.name, .type = model.type, .is_array = model.is_array});
}

Expr make_symbol(std::string name, Type type) {
  return make_variable({.name = std::move(name), .type = type});
}

namespace detail {

Expr make(Op op, Sort sort, std::vector<Expr> operands, const Integer& value, Type type,
          std::vector<Integer> coefficients) {
  Node node{.op = op,
            .sort = sort,
            .type = type,
            .value = value,
            .operands = std::move(operands),
            .coefficients = std::move(coefficients)};
  if (is_computable(node)) {
    std::vector<Integer> values;
    values.reserve(node.operands.size());
    for (const Expr operand : node.operands) values.push_back(operand.value());
    return make(Op::Constant, sort, {}, ir::apply(node, values));
  }
  const size_t hash = hash_of(node);
  if (const Node* known = NodeTable::instance().find(node, hash)) return Expr(known);
  node.bounds = infer_bounds(node);
  for (const Expr operand : node.operands)
    node.binder_level = std::max(node.binder_level, operand.node()->binder_level);
  if (op != Op::Constant && sort == Sort::Int && node.bounds.finite && node.bounds.low == node.bounds.high) {
    return number(node.bounds.low);
  }
  return Expr(NodeTable::instance().insert(std::move(node), hash));
}

}  // namespace detail
}  // namespace predicant::ir

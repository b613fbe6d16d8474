#include "check/machine/evaluator.h"

#include <unordered_set>

#include "ir/evaluate.h"

namespace predicant::check {
namespace {

using ir::Expr;
using ir::Integer;
using ir::Op;

/// The body of an AnyCell has code of its own, which runs once a cell.
std::span<const Expr> eager_operands(Expr node) {
  return node.is(Op::AnyCell) ? node.operands().first(1) : node.operands();
}

bool quick_sum(const ir::Node& node, const int64_t* operands, int64_t& result) {
  result = node.value.to_int64();
  for (size_t i = 0; i < node.coefficients.size(); ++i) {
    int64_t term = 0;
    if (!node.coefficients[i].fits_int64() ||
        __builtin_mul_overflow(node.coefficients[i].to_int64(), operands[i], &term) ||
        __builtin_add_overflow(result, term, &result)) {
      return false;
    }
  }
  return true;
}

bool quick_wrap(ir::Type type, int64_t operand, int64_t& result) {
  if (type.bits >= 64) {
    result = operand;
    return type.is_signed || operand >= 0;
  }
  const unsigned spare = 64 - type.bits;
  const uint64_t raised = static_cast<uint64_t>(operand) << spare;
  result = type.is_signed ? static_cast<int64_t>(raised) >> spare : static_cast<int64_t>(raised >> spare);
  return true;
}

/// ir::apply for the common cases in which everything fits 64 bits. False if this is not one.
bool quick_apply(const ir::Node& node, const int64_t* operands, int64_t& result) {
  if (!node.value.fits_int64()) return false;
  const int64_t a = operands[0];
  const int64_t b = operands[1];
  const auto yield = [&](int64_t value) {
    result = value;
    return true;
  };
  switch (node.op) {
    case Op::Sum: return quick_sum(node, operands, result);
    case Op::Wrap: return quick_wrap(node.type, a, result);
    case Op::Multiply: return node.operands.size() == 2 && !__builtin_mul_overflow(a, b, &result);
    case Op::Divide: return b > 0 && yield(a / b);
    case Op::Remainder: return b > 0 && yield(a % b);
    case Op::FloorDivide: return a >= 0 && yield(a / node.value.to_int64());
    case Op::BitAnd: return node.operands.size() == 2 && yield(a & b);
    case Op::BitOr: return node.operands.size() == 2 && yield(a | b);
    case Op::BitXor: return node.operands.size() == 2 && yield(a ^ b);
    default: return false;
  }
}

}  // namespace

void Evaluator::reset(Choices& choices) {
  choices_ = &choices;
  log_ = InputLog();
  scalars_.reset();
  arrays_.reset();
  cells_handled_ = 0;
  searching_ = false;
}

void Evaluator::enter(ir::FunctionId function) {
  scalars_.enter(function);
  arrays_.enter(function);
}

void Evaluator::leave(ir::FunctionId function) {
  scalars_.leave(function);
  arrays_.leave(function);
}

Slot Evaluator::slot_of(Expr expr) {
  const auto [entry, is_new] = slots_.try_emplace(expr);
  if (!is_new) return entry->second;
  const ir::FunctionId owner = expr.is(Op::Variable) ? expr.variable().owner : ir::no_function;
  if (expr.is(Op::Variable) && expr.sort() == ir::Sort::Array) return entry->second = arrays_.add(owner);
  entry->second = scalars_.add(owner);
  if (expr.is_constant()) scalars_[entry->second].number = expr.value();
  return entry->second;
}

Code Evaluator::compile(std::span<const Expr> roots) {
  Code code;
  std::unordered_set<Expr> entered;
  std::vector<std::pair<Expr, size_t>> stack;
  for (const Expr root : roots) {
    if (entered.insert(root).second) stack.emplace_back(root, 0);
    while (!stack.empty()) {
      auto& [node, next] = stack.back();
      if (next == eager_operands(node).size()) {
        emit(node, code);
        stack.pop_back();
      } else if (const Expr operand = node[next++]; entered.insert(operand).second) {
        stack.emplace_back(operand, 0);
      }
    }
    code.results.push_back(slot_of(root));
  }
  return code;
}

void Evaluator::emit(Expr node, Code& code) {
  if (node.op() > Op::AnyCell) throw InvalidRun("the program's memory was not lowered");
  const Slot slot = slot_of(node);
  if (node.is_constant() || node.sort() == ir::Sort::Array) return;
  if (node.is(Op::Variable)) {
    code.variables.emplace_back(node, slot);
    return;
  }
  code.instructions.push_back({node.node(), slot, static_cast<uint32_t>(code.operands.size())});
  for (const Expr operand : eager_operands(node)) code.operands.push_back(slot_of(operand));
}

const Value& Evaluator::evaluate(Expr expr) {
  auto found = compiled_.find(expr);
  if (found == compiled_.end()) found = compiled_.emplace(expr, compile({&expr, 1})).first;
  const Code& code = found->second;
  execute(code);
  return scalars_[code.results[0]];
}

void Evaluator::execute(const Code& code) {
  for (const auto& [variable, slot] : code.variables) {
    if (!scalars_.is_bound(slot)) initialise(variable, slot);
  }
  for (const Code::Instruction& instruction : code.instructions) {
    if (instruction.node->op == Op::AnyCell) {
      // A search may compile code, which moves the slots.
      const Value found = any_cell(Expr(instruction.node));
      scalars_[instruction.result] = found;
    } else {
      execute(*instruction.node, code.operands.data() + instruction.first_operand,
              scalars_[instruction.result]);
    }
  }
}

void Evaluator::execute(const ir::Node& node, const Slot* operands, Value& result) {
  const auto decide = [&](auto test) {
    const Value& operand = scalars_[operands[0]];
    result.number = test(operand.number);
    result.taint = operand.taint;
  };
  switch (node.op) {
    case Op::Not: return decide([](const Integer& a) { return a.is_zero(); });
    case Op::Equal: return decide([&](const Integer& a) { return a == node.value; });
    case Op::LessEqual: return decide([&](const Integer& a) { return a <= node.value; });
    case Op::And:
    case Op::Or: return connective(node, operands, result);
    case Op::Ite: {
      const Value& condition = scalars_[operands[0]];
      result = scalars_[operands[condition.number.is_zero() ? 2 : 1]];
      result.taint = join(result.taint, condition.taint);
      return;
    }
    case Op::Select: {
      const CellArray& cells = array(node.operands[0], operands[0]);
      const Value& index = scalars_[operands[1]];
      result = cells.read(index.number, log_);
      result.taint = join(join(result.taint, index.taint), cells.layout);
      return;
    }
    default: return arithmetic(node, operands, result);
  }
}

/// One operand that decides an And or Or is all that the result depends on.
void Evaluator::connective(const ir::Node& node, const Slot* operands, Value& result) {
  const bool deciding = node.op == Op::Or;
  const auto weight = [&](Taint taint) {
    return std::pair(taint.approximation != 0, !log_.dependence().matters(taint.inputs));
  };
  const Value* decider = nullptr;
  for (size_t i = 0; i < node.operands.size(); ++i) {
    const Value& operand = scalars_[operands[i]];
    if (operand.number.is_zero() == deciding) continue;
    if (decider == nullptr || weight(operand.taint) < weight(decider->taint)) decider = &operand;
  }
  if (decider != nullptr) {
    result = *decider;
    return;
  }
  result = {!deciding, {}};
  for (size_t i = 0; i < node.operands.size(); ++i)
    result.taint = join(result.taint, scalars_[operands[i]].taint);
}

void Evaluator::arithmetic(const ir::Node& node, const Slot* operands, Value& result) {
  constexpr size_t max_quick_operands = 6;
  int64_t small[max_quick_operands] = {};
  const size_t count = node.operands.size();
  bool all_small = count <= max_quick_operands;
  result.taint = {};
  for (size_t i = 0; i < count; ++i) {
    const Value& operand = scalars_[operands[i]];
    result.taint = join(result.taint, operand.taint);
    all_small = all_small && operand.number.fits_int64();
    if (all_small) small[i] = operand.number.to_int64();
  }
  if (int64_t quick = 0; all_small && quick_apply(node, small, quick)) {
    result.number = quick;
    return;
  }
  scratch_.clear();
  for (size_t i = 0; i < count; ++i) scratch_.push_back(scalars_[operands[i]].number);
  result.number = ir::apply(node, scratch_);
}

void Evaluator::initialise(Expr variable, Slot slot) {
  havoc({variable}, slot, variable.variable().name, variable.variable().declared);
}

void Evaluator::havoc(const Choices::Request& request, Slot slot, const std::string& origin,
                      const ir::Position& position) {
  const Origin opened = log_.open({request.choice, request.target.type(), 0, &origin, &position});
  if (request.target.sort() == ir::Sort::Array) {
    auto contents = std::make_shared<ArbitraryCells>(ArbitraryCells{opened, choices_->cells(request)});
    arrays_.bind(slot) = CellArray({.arbitrary = std::move(contents)});
  } else {
    set(slot, log_.admit(opened, choices_->scalar(request)));
  }
}

void Evaluator::add_taint(Expr variable, Taint taint) {
  const Slot slot = slot_of(variable);
  const bool is_array = variable.sort() == ir::Sort::Array;
  if (!is_array && !scalars_.is_bound(slot)) initialise(variable, slot);
  Taint& present = is_array ? array(variable, slot).layout : scalars_[slot].taint;
  present = join(present, taint);
}

size_t Evaluator::bytes() const {
  size_t total = log_.bytes() + scalars_.bytes() + arrays_.bytes();
  arrays_.for_each([&](const CellArray& cells) { total += cells.bytes(); });
  return total;
}

}  // namespace predicant::check

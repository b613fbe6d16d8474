// The statements that make the entry function's objects, and aim its pointers at them.
#include <algorithm>
#include <numeric>

#include "frontend/entry_pointers.h"
#include "ir/argument_object.h"
#include "ir/build.h"
#include "ir/linear.h"

namespace predicant::frontend {

using ir::Choice;
using ir::Expr;
using ir::number;
using ir::SourceType;

namespace {

/// No machine has more addresses.
constexpr unsigned address_bits = 57;

bool is_scalar(const SourceType* type) {
  return type->kind == SourceType::Kind::Scalar || type->kind == SourceType::Kind::Pointer;
}

bool are_alike(const SourceType* a, const SourceType* b) {
  if (a == nullptr || b == nullptr || a->size != b->size || a->kind != b->kind) return false;
  if (is_scalar(a)) return a->scalar.kind == b->scalar.kind;
  return std::ranges::equal(a->fields, b->fields, {}, &SourceType::Field::name, &SourceType::Field::name);
}

/// Whether a pointer to `part` may lead into an object of the type `whole`.
bool holds(const SourceType* whole, const SourceType* part) {
  if (whole == nullptr || part == nullptr || part->size <= 1 || are_alike(whole, part)) return true;
  if (part->kind == SourceType::Kind::Array) return holds(whole, part->element);
  if (whole->kind == SourceType::Kind::Array) return holds(whole->element, part);
  return std::ranges::any_of(whole->fields,
                             [&](const SourceType::Field& field) { return holds(field.type, part); });
}

bool is_writable(Expr claim) {
  return !claim.value().is_zero();
}

}  // namespace

uint64_t EntryPointers::alignment_of(const SourceType* type) const {
  if (type == nullptr || type->size == 0) return 1;
  if (is_scalar(type)) return std::gcd<uint64_t>(type->size, program_.pointer_bytes);
  if (type->kind == SourceType::Kind::Array) return alignment_of(type->element);
  uint64_t alignment = 1;
  for (const SourceType::Field& field : type->fields)
    alignment = std::max(alignment, alignment_of(field.type));
  return std::gcd(alignment, type->size);
}

/// The bytes by which structs of one type are apart; 0 if each pointer goes by its alignment.
uint64_t EntryPointers::step_of(const std::vector<Pointer*>& group) {
  const SourceType* type = group[0]->pointee;
  if (!std::ranges::all_of(group, [&](const Pointer* each) { return are_alike(each->pointee, type); }) ||
      type->kind != SourceType::Kind::Struct || type->size <= alignment_of(type)) {
    return 0;
  }
  if (group.size() > 1)
    program_.assumptions.insert("no two objects of the type " + type->spelling + " overlap in part");
  return type->size;
}

Expr EntryPointers::allocate(const Pointer& pointer, bool is_writable, Expr size) {
  const Expr object = out_->hidden_variable("start_of_" + pointer.name, pointer_type);
  ir::mark_argument_object(object, {pointer.name, is_writable});
  if (size.empty())
    size = out_->havoc(out_->word_type(false), Choice::Argument, "the size of the object of " + pointer.name);
  // No 64-bit machine has an object of so many bytes that an index of type size_t would count as negative.
  const Expr fits = ir::less(size, number(ir::Integer::power_of_two(63)));
  const bool is_of_bytes = pointer.pointee == nullptr || pointer.pointee->size <= 1;
  if (program_.pointer_bytes == 8 && is_of_bytes && !fits.is_true())
    out_->emit(ir::Assume{fits, ir::Assume::Kind::User});
  out_->emit(ir::Allocate{object, size, false});
  out_->emit(ir::HavocBytes{object, {}, Choice::Argument, "*" + pointer.name});
  return object;
}

/// A pointer whose ranges are empty, or need not be valid, may have any value.
Expr EntryPointers::or_anywhere(const Pointer& pointer, Expr inside) {
  if (!uses_.is_tested(pointer.base)) return inside;
  const Expr is_stray =
      pointer.is_tight
          ? ir::less_equal(in_start_(pointer.claims[0][1]), number(0))
          : ir::nonzero(out_->havoc(bool_type, Choice::Argument, "whether " + pointer.name + " strays"));
  const auto fills_something = [&](Expr claim) {
    return certain_.contains(claim) && ir::less(number(0), claim[1]).is_true();
  };
  if (is_stray.is_false() || std::ranges::any_of(pointer.claims, fills_something)) return inside;
  const Expr anywhere =
      out_->havoc(ir::Type::integer(pointer_type.bits, true), Choice::Argument, pointer.name);
  const Expr aligned = anywhere - ir::floor_modulo(anywhere, alignment_of(pointer.pointee));
  return ir::ite(is_stray, aligned, inside);
}

void EntryPointers::set_up_group(const std::vector<Pointer*>& group,
                                 const std::vector<ir::ObjectId>& globals) {
  struct Own {
    const Pointer* pointer;
    bool is_writable;
  };
  std::vector<Own> own;
  for (const Pointer* pointer : group) {
    const auto is_surely_writable = [&](Expr claim) {
      return is_writable(claim) && certain_.contains(claim) &&
             (pointer->is_tight || ir::less(number(0), claim[1]).is_true());
    };
    if (pointer->claims.empty() || uses_.asks_for_invalidity() ||
        std::ranges::any_of(pointer->claims, is_writable))
      own.push_back({pointer, true});
    if (!std::ranges::all_of(pointer->claims, is_writable) &&
        std::ranges::none_of(pointer->claims, is_surely_writable))
      own.push_back({pointer, false});
  }
  const bool is_tight = std::ranges::all_of(group, &Pointer::is_tight);
  const uint64_t common_step = step_of(group);

  std::vector<Expr> sizes(own.size(), is_tight ? number(0) : Expr());
  std::vector<std::vector<Expr>> targets;
  for (Pointer* pointer : group) {
    std::vector<Expr>& reached = targets.emplace_back();
    for (const ir::ObjectId global : globals) {
      const ir::Object& object = program_.objects[global];
      if (object.read_only && pointer->is_tight && is_writable(pointer->claims[0])) continue;
      if (holds(object.source_type, pointer->pointee)) {
        reached.push_back(ir::address(global));
      } else {
        skips_globals_ = true;
      }
    }
    const bool has_choice = own.size() + reached.size() > 1;
    pointer->target = has_choice ? out_->havoc(ir::Type::integer(32, false), Choice::Argument,
                                               "the object of " + pointer->name)
                                 : number(0);
    pointer->shift = number(0);
    if (has_choice || !is_tight || uses_.is_converted(pointer->base)) {
      const auto position_type =
          ir::Type::integer(std::min(8 * program_.pointer_bytes, address_bits), !pointer->is_tight);
      ir::Integer step = common_step != 0 && reached.empty() ? common_step : alignment_of(pointer->pointee);
      // The object may begin just where a range does, as at the field in `\valid(&p->f)`.
      for (const Expr claim : pointer->claims) {
        const ir::Linear offset = ir::Linear::flattened(claim[0] - pointer->base);
        step = gcd(step, gcd(offset.content(), offset.constant));
      }
      pointer->shift = number(step) * out_->havoc(position_type, Choice::Argument,
                                                  "the position of " + pointer->name + " in its object");
      pointer->target = ir::floor_modulo(pointer->target, std::max<size_t>(own.size() + reached.size(), 2));
    }
    for (size_t index = 0; is_tight && index < own.size(); ++index) {
      const Expr end = pointer->shift + in_start_(pointer->claims[0][1]);
      sizes[index] = !has_choice
                         ? end
                         : ir::ite(ir::equal(pointer->target, number(index)) && ir::less(sizes[index], end),
                                   end, sizes[index]);
    }
  }

  std::vector<Expr> objects;
  objects.reserve(own.size());
  for (size_t index = 0; index < own.size(); ++index)
    objects.push_back(allocate(*own[index].pointer, own[index].is_writable, sizes[index]));
  for (size_t member = 0; member < group.size(); ++member) {
    const Pointer& pointer = *group[member];
    std::vector<Expr>& starts = targets[member];
    starts.insert(starts.begin(), objects.begin(), objects.end());
    Expr start = starts[0];
    for (size_t index = 1; index < starts.size(); ++index)
      start = ir::ite(ir::equal(pointer.target, number(index)), starts[index], start);
    const Expr offset = pointer.is_tight ? in_start_(pointer.claims[0][0] - pointer.base) : number(0);
    values_[pointer.base] = or_anywhere(pointer, start + pointer.shift - offset);
  }
}

void EntryPointers::store(const Pointer& pointer, Expr value) {
  if (pointer.base.is(ir::Op::Variable)) return out_->emit(ir::Assign{in_start_(pointer.base), value});
  const Expr holder = in_start_(pointer.base[0]);
  out_->if_else(ir::valid(holder, number(program_.pointer_bytes), false),
                [&] { out_->write(holder, value, pointer_type); });
}

bool EntryPointers::set_up(Emitter& out, const std::function<Expr(Expr)>& in_start,
                           const std::vector<ir::ObjectId>& globals) {
  out_ = &out;
  in_start_ = in_start;
  if (unsupported_.known()) {
    out.automaton.position = unsupported_;
    out.unsupported(
        "in the entry function's precondition, \\valid of a pointer that is computed or quantified over");
  }
  std::map<size_t, std::vector<Pointer*>> groups;
  for (Pointer& pointer : pointers_) groups[pointer.group].push_back(&pointer);
  for (const auto& [id, group] : groups) set_up_group(group, globals);
  // The variables come first, and a Load after those in its address, which have smaller ids.
  std::vector<Pointer> order = pointers_;
  std::ranges::sort(order, {},
                    [](const Pointer& each) { return std::pair(each.base.is(ir::Op::Load), each.base); });
  for (const Pointer& pointer : order) store(pointer, values_[pointer.base]);
  return skips_globals_;
}

}  // namespace predicant::frontend

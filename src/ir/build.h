// The only way to make expressions. Each builder simplifies, so its result may have any operator.
#pragma once

#include <span>
#include <vector>

#include "ir/expr.h"

namespace predicant::ir {

Expr boolean(bool value);
Expr number(const Integer& value);

Expr operator!(Expr a);
Expr operator&&(Expr a, Expr b);
Expr operator||(Expr a, Expr b);
Expr all_of(std::vector<Expr> formulas);
Expr any_of(std::vector<Expr> formulas);
Expr implies(Expr a, Expr b);
Expr ite(Expr condition, Expr then, Expr otherwise);

/// Of two Ints or two Bools.
Expr equal(Expr a, Expr b);
Expr less_equal(Expr a, Expr b);
Expr less(Expr a, Expr b);
/// Whether `a` is a value of the type.
Expr fits(Expr a, Type type);
/// C's reading of an integer as a condition, and of a condition as 0 or 1.
Expr nonzero(Expr a);
Expr zero_or_one(Expr condition);

Expr operator+(Expr a, Expr b);
Expr operator-(Expr a, Expr b);
Expr operator-(Expr a);
Expr operator*(Expr a, Expr b);
Expr divide(Expr a, Expr b);
Expr remainder(Expr a, Expr b);
/// For a positive divisor.
Expr floor_divide(Expr a, const Integer& divisor);
Expr floor_modulo(Expr a, const Integer& divisor);
Expr wrap(Expr a, Type type);

Expr bit_not(Expr a);
Expr bit_and(Expr a, Expr b);
Expr bit_or(Expr a, Expr b);
Expr bit_xor(Expr a, Expr b);
Expr shift_left(Expr a, Expr count);
Expr shift_right(Expr a, Expr count);
/// Bits [low, low + count) of `a`, unsigned.
Expr extract(Expr a, unsigned low, unsigned count);
/// Joins pieces of `piece_bits` each, lowest first, into an unsigned value. Undoes extract().
Expr concat(std::vector<Expr> pieces, unsigned piece_bits);

Expr float_add(Expr a, Expr b, Type type);
Expr float_multiply(Expr a, Expr b, Type type);
Expr float_divide(Expr a, Expr b, Type type);
Expr float_sqrt(Expr a, Type type);
Expr float_round(Expr a, Type type, Rounding rounding);
Expr float_less(Expr a, Expr b, Type type);
Expr float_equal(Expr a, Expr b, Type type);
Expr float_convert(Expr a, Type from, Type to);
Expr int_to_float(Expr a, Type to);
Expr float_to_int(Expr a, Type from, unsigned magnitude_bits);
Expr float_negate(Expr a, Type type);
Expr float_abs(Expr a, Type type);

/// The values that are stored must fit the array's type.
Expr select(Expr array, Expr index);
Expr store(Expr array, Expr index, Expr value);
Expr fill(Expr array, Expr start, Expr length, Expr value);
Expr copy(Expr array, Expr start, Expr length, Expr source, Expr source_start);
Expr uniform(Expr value, Type type);

/// The bound variable of any_cell().
Expr cell_index();
/// Whether `body` holds at some index of `array` that a Store wrote, or that a Copy moved such a cell to.
/// The interpreter decides this exactly. A formula sees only the writes in its own block, so it may take it
/// for false when it is true: use it only where false leads towards an error, in a program's assumptions.
Expr any_cell(Expr array, Expr body);
/// The indices at which any_cell() looks in this term.
std::vector<Expr> written_indices(Expr array);

Expr object_of(Expr pointer);
Expr offset_of(Expr pointer);
Expr pointer_to(Expr object);

Expr address(uint32_t object);
Expr load(Expr address, Type type);
Expr pointer_to_int(Expr pointer, Type type);
Expr int_to_pointer(Expr integer);
Expr valid(Expr address, Expr bytes, bool writable);
Expr old(Expr expr, FunctionId function);

/// The operator of `original` on other operands.
Expr rebuild(Expr original, std::span<const Expr> operands);

}  // namespace predicant::ir

#include "smt/z3/translator.h"

namespace predicant::smt {

z3::context& z3_context() {
  // Never destroyed: that takes milliseconds, and a solver in static storage could outlive it.
  static z3::context* const context = new z3::context;
  return *context;
}

z3::expr fresh_constant(const z3::sort& sort) {
  return z3::to_expr(z3_context(), Z3_mk_fresh_const(z3_context(), "t", sort));
}

z3::expr numeral(const ir::Integer& value, const z3::sort& sort) {
  z3::context& context = z3_context();
  return z3::to_expr(context, value.fits_int64() ? Z3_mk_int64(context, value.to_int64(), sort)
                                                 : Z3_mk_numeral(context, value.to_string().c_str(), sort));
}

void Translator::add_leaf(ir::Expr term) {
  leaves_.push_back(term);
  if (!term.is(ir::Op::Variable) && !term.is(ir::Op::Select)) mark_inexact();
}

ir::Valuation Translator::valuation(const z3::model& model) const {
  ir::Valuation result;
  for (const ir::Expr leaf : leaves_) {
    if (leaf.is(ir::Op::Select)) {
      result.set_cell(leaf[0], value(model, leaf[1]), value(model, leaf));
    } else {
      result.set(leaf, value(model, leaf));
    }
  }
  return result;
}

ir::Integer Translator::evaluate(const z3::model& model, const z3::expr& term) {
  const z3::expr result = model.eval(term, true);
  if (result.is_bool()) return result.is_true() ? 1 : 0;
  if (int64_t small = 0; result.is_numeral_i64(small)) return small;
  const std::string digits = Z3_get_numeral_string(z3_context(), result);
  z3_context().check_error();
  return ir::Integer::parse(digits).value();
}

}  // namespace predicant::smt

#include "engines/templates/vocabulary.h"

#include <algorithm>

#include "engines/templates/vocabulary/builder.h"
#include "ir/build.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::engines::templates {

using ir::Expr;

Expr first_index() {
  static const Expr symbol = ir::make_integer_symbol("k");
  return symbol;
}

Expr second_index() {
  static const Expr symbol = ir::make_integer_symbol("l");
  return symbol;
}

Expr Fact::formula() const {
  return within ? unless || ir::exists(second_index(), within && body) : body;
}

Vocabulary::Vocabulary(const ir::Program& program, const Phrases& phrases, ir::Site site) {
  VocabularyBuilder(program, phrases, site, *this).build();
}

bool Vocabulary::can_change(Expr expr) const {
  return std::ranges::any_of(ir::variables_of(expr),
                             [&](Expr variable) { return changing.contains(variable); });
}

}  // namespace predicant::engines::templates

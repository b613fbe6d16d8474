// Turns expressions into circuits.
#pragma once

#include <unordered_map>
#include <vector>

#include "smt/demand.h"
#include "smt/sat/words.h"

namespace predicant::smt {

class Blaster {
 public:
  explicit Blaster(Circuit& circuit) : circuit_(circuit), words_(circuit) {}

  Bit translate(ir::Expr formula);
  /// Of a variable, a Select or the index of one, once it is translated.
  const Word& word(ir::Expr term) const { return built_.at(term).word; }
  const std::vector<ir::Expr>& variables() const { return variables_; }
  /// Each is a free word: nothing yet makes two reads of one cell agree.
  const std::vector<ir::Expr>& selects() const { return selects_; }
  /// False once a term was too wide to build, and was left free.
  bool exact() const { return exact_; }

  // For meet_demand().
  bool has(const Demand& demand) const;
  void build(const Demand& demand);
  void guess(const Demand& demand);

 private:
  struct Built {
    Word word;
    unsigned bits;  // the low bits that are right; all are, if this is the term's width
  };

  Bit bit(ir::Expr formula) const { return word(formula)[0]; }
  void record(const Demand& demand, const Word& word);
  Word free_word(unsigned bits);
  Word compute(ir::Expr term, unsigned bits);
  Bit connective(ir::Expr formula);
  Bit comparison(ir::Expr formula);
  Word sum(ir::Expr term, unsigned bits);
  Word shift_count(ir::Expr count);
  Word concat(ir::Expr term);
  Word float_operator(ir::Expr term);

  Circuit& circuit_;
  Words words_;
  std::unordered_map<ir::Expr, Built> built_;
  std::vector<ir::Expr> variables_;
  std::vector<ir::Expr> selects_;
  bool exact_ = true;
};

}  // namespace predicant::smt

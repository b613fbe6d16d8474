// A circuit in CaDiCaL. A gate gets its variable and clauses (Tseitin's encoding) only once an assertion or
// an assumption depends on it; the value of any other gate is found by simulation.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "smt/deadline.h"
#include "smt/sat/circuit.h"
#include "smt/solver.h"

namespace CaDiCaL {  // NOLINT(readability-identifier-naming): the library chose the name
class Solver;
}

namespace predicant::smt {

class Cnf {
 public:
  explicit Cnf(const Circuit& circuit);
  ~Cnf();

  void require(Bit bit);
  Answer solve(std::span<const Bit> assumptions, Deadline& deadline);
  /// After Unsat: whether this assumption is in the core.
  bool failed(Bit assumption);
  /// After Sat. An input on which nothing depends is false.
  bool value(Bit bit);

 private:
  int literal_of(Bit bit) const { return bit.is_negated() ? -literals_[bit.gate()] : literals_[bit.gate()]; }
  bool is_encoded(Bit bit) const { return literals_[bit.gate()] != 0; }
  int encode(Bit root);
  void collect_inputs(Bit bit, std::vector<Bit>& inputs) const;
  void define(Gate::Kind kind, int output, std::span<const Bit> inputs);
  void define_and(int output, std::span<const Bit> inputs);
  void define_xor(int output, std::span<const Bit> inputs);
  void add_clause(std::initializer_list<int> literals);
  bool simulate(const Gate& gate) const;
  bool is_known(Bit bit) const { return values_[bit.gate()] / 2 == model_number_; }
  bool known_value(Bit bit) const { return (values_[bit.gate()] % 2 == 1) != bit.is_negated(); }

  const Circuit& circuit_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
  std::vector<int> literals_;  // by gate; 0 until it is encoded
  int variable_count_ = 1;
  std::vector<uint32_t>
      values_;  // by gate: twice the number of the model in which it was found, plus the value
  uint32_t model_number_ = 0;
};

}  // namespace predicant::smt

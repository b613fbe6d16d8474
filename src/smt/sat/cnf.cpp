#include "smt/sat/cnf.h"

#include <bit>
#include <cadical.hpp>

namespace predicant::smt {
namespace {

using Kind = Gate::Kind;

constexpr int true_literal = 1;

class DeadlineTerminator final : public CaDiCaL::Terminator {
 public:
  explicit DeadlineTerminator(Deadline& deadline) : deadline_(deadline) {}
  bool terminate() override { return deadline_.passed(); }

 private:
  Deadline& deadline_;
};

}  // namespace

Cnf::Cnf(const Circuit& circuit)
    : circuit_(circuit), solver_(std::make_unique<CaDiCaL::Solver>()), literals_{-true_literal} {
  solver_->set("quiet", 1);
  solver_->set("lucky", 0);    // it would try several whole assignments at the start of each query
  solver_->set("phase", 0);    // free inputs become zeros, which make readable counterexamples
  solver_->set("profile", 0);  // it would read the CPU clock several times a query
  add_clause({true_literal});
}

Cnf::~Cnf() = default;

void Cnf::require(Bit bit) {
  literals_.resize(circuit_.size());
  std::vector<Bit> pending{bit};
  std::vector<Bit> conjuncts;
  while (!pending.empty()) {
    const Bit required = pending.back();
    pending.pop_back();
    if (is_encoded(required) || circuit_.gate_of(required).kind != Kind::And) {
      add_clause({encode(required)});
      continue;
    }
    // A required conjunction or clause needs no variable of its own.
    collect_inputs(required, conjuncts);
    literals_[required.gate()] = required.is_negated() ? -true_literal : true_literal;
    if (required.is_negated()) {
      for (const Bit conjunct : conjuncts) encode(conjunct);
      for (const Bit conjunct : conjuncts) solver_->add(-literal_of(conjunct));
      solver_->add(0);
    } else {
      pending.insert(pending.end(), conjuncts.begin(), conjuncts.end());
    }
  }
}

Answer Cnf::solve(std::span<const Bit> assumptions, Deadline& deadline) {
  literals_.resize(circuit_.size());
  for (const Bit assumption : assumptions) {
    // What was assumed once tends to be used again, and restoring an eliminated variable is slow.
    if (const int literal = encode(assumption); !solver_->frozen(literal)) solver_->freeze(literal);
  }
  for (const Bit assumption : assumptions) solver_->assume(literal_of(assumption));
  DeadlineTerminator terminator(deadline);
  solver_->connect_terminator(&terminator);
  solver_->solve();
  solver_->disconnect_terminator();
  ++model_number_;
  if (solver_->state() == CaDiCaL::SATISFIED) return Answer::Sat;
  return solver_->state() == CaDiCaL::UNSATISFIED ? Answer::Unsat : Answer::Unknown;
}

bool Cnf::failed(Bit assumption) {
  return solver_->failed(literal_of(assumption));
}

bool Cnf::value(Bit bit) {
  if (bit.is_constant()) return bit == true_bit;
  literals_.resize(circuit_.size());
  values_.resize(circuit_.size());
  const auto read = [&](Bit encoded) { return solver_->val(literal_of(encoded)) > 0; };
  if (is_encoded(bit)) return read(bit);
  std::vector<Bit> stack{bit};
  while (!stack.empty()) {
    const Bit top(stack.back().gate(), false);
    const Gate& gate = circuit_.gate_of(top);
    const size_t depth = stack.size();
    if (!is_known(top) && !is_encoded(top)) {
      for (const Bit input : gate.inputs) {
        if (!is_known(input)) stack.push_back(input);
      }
    }
    if (stack.size() > depth) continue;
    stack.pop_back();
    if (!is_known(top))
      values_[top.gate()] = 2 * model_number_ + ((is_encoded(top) ? read(top) : simulate(gate)) ? 1 : 0);
  }
  return known_value(bit);
}

bool Cnf::simulate(const Gate& gate) const {
  const bool a = known_value(gate.inputs[0]);
  const bool b = known_value(gate.inputs[1]);
  const bool c = known_value(gate.inputs[2]);
  switch (gate.kind) {
    case Kind::Input: break;
    case Kind::And: return a && b;
    case Kind::Xor: return (a != b) != c;
    case Kind::Ite: return a ? b : c;
    case Kind::Majority: return a == b ? a : c;
  }
  return false;
}

int Cnf::encode(Bit root) {
  if (is_encoded(root)) return literal_of(root);
  std::vector<Bit> stack{root};
  std::vector<Bit> inputs;
  while (!stack.empty()) {
    const Bit top = stack.back();
    if (is_encoded(top)) {
      stack.pop_back();
      continue;
    }
    collect_inputs(top, inputs);
    for (const Bit input : inputs) {
      if (!is_encoded(input)) stack.push_back(input);
    }
    if (stack.back() != top) continue;
    literals_[top.gate()] = ++variable_count_;
    define(circuit_.gate_of(top).kind, variable_count_, inputs);
  }
  return literal_of(root);
}

/// The inputs of a gate. An And takes over the inputs of the Ands that only it reads.
void Cnf::collect_inputs(Bit bit, std::vector<Bit>& inputs) const {
  const Gate& gate = circuit_.gate_of(bit);
  inputs.clear();
  for (const Bit input : gate.inputs) {
    if (input != false_bit) inputs.push_back(input);
  }
  if (gate.kind != Kind::And) return;
  for (size_t next = 0; next < inputs.size();) {
    const Gate& inner = circuit_.gate_of(inputs[next]);
    if (inner.kind == Kind::And && inner.users == 1 && !inputs[next].is_negated() &&
        !is_encoded(inputs[next])) {
      inputs[next] = inner.inputs[0];
      inputs.push_back(inner.inputs[1]);
    } else {
      ++next;
    }
  }
}

void Cnf::define(Kind kind, int output, std::span<const Bit> inputs) {
  if (kind == Kind::Input) return;
  if (kind == Kind::And) return define_and(output, inputs);
  if (kind == Kind::Xor) return define_xor(output, inputs);
  const int a = literal_of(inputs[0]);
  const int b = literal_of(inputs[1]);
  const int c = literal_of(inputs[2]);
  for (const int sign : {1, -1}) {
    add_clause({kind == Kind::Ite ? -a : sign * a, sign * b, -sign * output});
    add_clause({kind == Kind::Ite ? a : sign * a, sign * c, -sign * output});
    // For an Ite this clause is redundant, but it propagates before the condition is known.
    add_clause({sign * b, sign * c, -sign * output});
  }
}

void Cnf::define_and(int output, std::span<const Bit> inputs) {
  for (const Bit input : inputs) add_clause({-output, literal_of(input)});
  for (const Bit input : inputs) solver_->add(-literal_of(input));
  add_clause({output});
}

void Cnf::define_xor(int output, std::span<const Bit> inputs) {
  for (unsigned row = 0; row < 1U << inputs.size(); ++row) {
    for (size_t i = 0; i < inputs.size(); ++i)
      solver_->add(literal_of(inputs[i].negated_if((row >> i) % 2 == 1)));
    add_clause({std::popcount(row) % 2 == 1 ? output : -output});
  }
}

/// Appends the literals to the open clause, and closes it.
void Cnf::add_clause(std::initializer_list<int> literals) {
  for (const int literal : literals) solver_->add(literal);
  solver_->add(0);
}

}  // namespace predicant::smt

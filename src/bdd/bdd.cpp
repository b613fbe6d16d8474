#include "bdd/bdd.h"

#include <bdd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

// BuDDy's header points this name at its C++ wrapper; we use the C interface.
#undef bdd_ithvar

// The nodes that a running operation protects from collection: two slots for each variable.
extern "C" int* bddrefstack;

namespace predicant::bdd {
namespace {

[[noreturn]] void throw_error(int code) {
  if (code == BDD_MEMORY || code == BDD_NODENUM) throw std::bad_alloc();
  throw std::logic_error(std::string("BuDDy: ") + bdd_errstring(code));
}

/// Starts small, since most runs need few nodes; the table doubles as it fills, and the caches follow it.
void start() {
  if (bdd_isrunning()) return;
  constexpr int first_nodes = 1 << 13;
  constexpr int nodes_per_cache_entry = 8;
  bdd_init(first_nodes, first_nodes / nodes_per_cache_entry);
  bdd_error_hook(throw_error);
  bdd_gbc_hook(nullptr);
  bdd_setcacheratio(nodes_per_cache_entry);
  bdd_setmaxincrease(1 << 23);
  bdd_setminfreenodes(50);
}

/// Declares twice the variables in use, because renaming nests two recursions on a stack that BuDDy sizes
/// for one. The stack is cleared because a collection may read a slot that is reserved but not yet written.
void declare(unsigned index) {
  start();
  const int needed = 2 * static_cast<int>(index + 1);
  if (needed <= bdd_varnum()) return;
  bdd_gbc();
  bdd_setvarnum(needed + needed / 2 + 64);
  std::fill_n(bddrefstack, 2 * bdd_varnum(), 0);
}

Bdd set_of(std::span<const unsigned> variables) {
  Bdd::Cube literals;
  for (const unsigned variable : variables) literals.emplace_back(variable, true);
  std::ranges::sort(literals);
  return Bdd::cube(literals);
}

}  // namespace

Bdd::Bdd(int root) : root_(root) {
  if (!is_constant()) bdd_addref(root_);
}

Bdd::~Bdd() {
  if (!is_constant()) bdd_delref(root_);
}

Bdd Bdd::constant(bool value) {
  return Bdd(value ? 1 : 0);
}

Bdd Bdd::variable(unsigned index) {
  declare(index);
  return Bdd(bdd_ithvar(static_cast<int>(index)));
}

Bdd Bdd::cube(const Cube& literals) {
  Bdd result = constant(true);
  for (auto literal = literals.rbegin(); literal != literals.rend(); ++literal) {
    const Bdd positive = variable(literal->first);
    result &= literal->second ? positive : !positive;
  }
  return result;
}

// Operations on constants alone never reach BuDDy, which is started by the first variable.

Bdd Bdd::ite(const Bdd& condition, const Bdd& then, const Bdd& otherwise) {
  if (condition.is_constant()) return condition.is_true() ? then : otherwise;
  return Bdd(bdd_ite(condition.root_, then.root_, otherwise.root_));
}

Bdd Bdd::operator!() const {
  return is_constant() ? constant(is_false()) : Bdd(bdd_not(root_));
}

Bdd Bdd::operator&(const Bdd& other) const {
  if (is_constant()) return is_true() ? other : *this;
  return Bdd(bdd_apply(root_, other.root_, bddop_and));
}

Bdd Bdd::operator|(const Bdd& other) const {
  if (is_constant()) return is_true() ? *this : other;
  return Bdd(bdd_apply(root_, other.root_, bddop_or));
}

Bdd Bdd::operator^(const Bdd& other) const {
  if (is_constant()) return is_true() ? !other : other;
  return Bdd(bdd_apply(root_, other.root_, bddop_xor));
}

bool Bdd::implies(const Bdd& other) const {
  return (*this & other) == *this;
}

unsigned Bdd::top_variable() const {
  return bdd_var(root_);
}

Bdd Bdd::low() const {
  return Bdd(bdd_low(root_));
}

Bdd Bdd::high() const {
  return Bdd(bdd_high(root_));
}

size_t Bdd::node_count() const {
  return is_constant() ? 0 : bdd_nodecount(root_);
}

std::vector<unsigned> Bdd::support() const {
  std::vector<unsigned> variables;
  if (is_constant()) return variables;
  for (Bdd rest(bdd_support(root_)); !rest.is_constant(); rest = rest.high()) {
    variables.push_back(rest.top_variable());
  }
  return variables;
}

Bdd Bdd::exists(std::span<const unsigned> variables) const {
  return is_constant() ? *this : Bdd(bdd_exist(root_, set_of(variables).root_));
}

Bdd Bdd::and_exists(const Bdd& other, std::span<const unsigned> variables) const {
  if (is_constant()) return (*this & other).exists(variables);
  return Bdd(bdd_appex(root_, other.root_, bddop_and, set_of(variables).root_));
}

Bdd Bdd::rename(std::span<const std::pair<unsigned, unsigned>> pairs) const {
  if (is_constant()) return *this;
  for (const auto& [from, to] : pairs) declare(std::max(from, to));
  const std::unique_ptr<bddPair, void (*)(bddPair*)> table(bdd_newpair(), bdd_freepair);
  for (const auto& [from, to] : pairs) bdd_setpair(table.get(), static_cast<int>(from), static_cast<int>(to));
  // Unlike bdd_replace, composition allows a new name that the function uses already.
  return Bdd(bdd_veccompose(root_, table.get()));
}

Bdd Bdd::restrict(const Cube& values) const {
  return is_constant() ? *this : Bdd(bdd_restrict(root_, cube(values).root_));
}

Bdd Bdd::simplify(const Bdd& care) const {
  return is_constant() || care.is_constant() ? *this : Bdd(bdd_simplify(root_, care.root_));
}

}  // namespace predicant::bdd

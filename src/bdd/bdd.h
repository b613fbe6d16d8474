#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace predicant::bdd {

/// A Boolean function of numbered variables, as a reduced binary decision diagram. Variables are ordered by
/// their numbers, so `==` is equivalence. All diagrams of a process share one table, which one thread may
/// use. An operation throws std::bad_alloc when the table cannot grow.
class Bdd {
 public:
  /// A conjunction of variables, each with the value that it must have, in increasing order.
  using Cube = std::vector<std::pair<unsigned, bool>>;

  /// False.
  Bdd() = default;
  Bdd(const Bdd& other) : Bdd(other.root_) {}
  Bdd(Bdd&& other) noexcept : root_(std::exchange(other.root_, 0)) {}
  Bdd& operator=(Bdd other) noexcept {
    std::swap(root_, other.root_);
    return *this;
  }
  ~Bdd();

  static Bdd constant(bool value);
  static Bdd variable(unsigned index);
  static Bdd cube(const Cube& literals);
  static Bdd ite(const Bdd& condition, const Bdd& then, const Bdd& otherwise);

  Bdd operator!() const;
  Bdd operator&(const Bdd& other) const;
  Bdd operator|(const Bdd& other) const;
  Bdd operator^(const Bdd& other) const;
  Bdd& operator&=(const Bdd& other) { return *this = *this & other; }
  Bdd& operator|=(const Bdd& other) { return *this = *this | other; }
  bool operator==(const Bdd&) const = default;
  bool implies(const Bdd& other) const;

  bool is_true() const { return root_ == 1; }
  bool is_false() const { return root_ == 0; }
  bool is_constant() const { return root_ < 2; }
  /// These three are not for constants. low() is the function where the top variable is false.
  unsigned top_variable() const;
  Bdd low() const;
  Bdd high() const;
  /// Names this function for as long as some Bdd holds it.
  int id() const { return root_; }
  /// Without the two constants.
  size_t node_count() const;
  /// The variables on which it depends, in increasing order.
  std::vector<unsigned> support() const;

  Bdd exists(std::span<const unsigned> variables) const;
  /// `(*this & other).exists(variables)`, without building the conjunction.
  Bdd and_exists(const Bdd& other, std::span<const unsigned> variables) const;
  /// Replaces the first variable of each pair by the second, all at once.
  Bdd rename(std::span<const std::pair<unsigned, unsigned>> pairs) const;
  /// The function with some variables fixed.
  Bdd restrict(const Cube& values) const;
  /// A function, usually smaller, that agrees with this one wherever `care` holds.
  Bdd simplify(const Bdd& care) const;

  /// A sum of products from which no cube and no literal can be dropped.
  std::vector<Cube> cover() const { return cover(constant(true)); }
  /// Likewise, but free to differ from the function where `care` does not hold.
  std::vector<Cube> cover(const Bdd& care) const;

 private:
  explicit Bdd(int root);

  int root_ = 0;
};

}  // namespace predicant::bdd

template <>
struct std::hash<predicant::bdd::Bdd> {
  size_t operator()(const predicant::bdd::Bdd& function) const noexcept { return function.id(); }
};

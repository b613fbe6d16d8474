#include "engines/templates/vocabulary.h"

#include <algorithm>
#include <utility>

#include "analysis/variable_use.h"
#include "check/proof_invariants.h"
#include "engines/templates/cursors.h"
#include "ir/build.h"
#include "ir/linear.h"
#include "ir/old_value.h"
#include "ir/quantifier.h"
#include "ir/walk.h"

namespace predicant::engines::templates {
namespace {

using ir::Expr;
using ir::number;
using ir::Op;
using Origin = Fact::Origin;
using Shape = Fact::Shape;

constexpr size_t most_numbers = 24;
constexpr size_t most_bounds = 12;
constexpr size_t most_provisos = 40;
constexpr size_t most_facts = 600;
constexpr size_t most_views = 6;
constexpr int small_offset = 2;

bool is_number(Expr variable) {
  return variable.sort() == ir::Sort::Int && variable.type().kind == ir::Type::Kind::Int;
}

bool has_reads(Expr expr) {
  return !reads_in(expr).empty();
}

/// Whether some path from the location reads the variable before it writes it.
bool is_live(const ir::Function& function, ir::LocationId from, Expr variable) {
  std::set<ir::LocationId> seen{from};
  for (std::vector pending{from}; !pending.empty();) {
    const ir::Location& location = function.locations[pending.back()];
    pending.pop_back();
    for (const ir::Edge& edge : location.edges) {
      if (std::ranges::count(ir::nodes_of(ir::operands_of(edge.statement)), variable) != 0) return true;
      if (std::ranges::count(ir::targets_of(edge.statement), variable) == 0 &&
          seen.insert(edge.target).second)
        pending.push_back(edge.target);
    }
  }
  return false;
}

class Builder {
 public:
  Builder(const ir::Program& program, const Phrases& phrases, ir::Site site, Vocabulary& made)
      : program_(program), phrases_(phrases), site_(site), made_(made) {}

  void build() {
    find_scope();
    for (const Expr read : phrases_.reads) note_read(read);
    find_indices();
    for (const Expr universal : phrases_.universals) take_apart(universal);
    add_cursors();
    find_bounds();
    add_counters();
    if (site_.location == ir::Function::entry) {
      add_cells_at_ends();
      add_facts_at_ends();
    }
    for (const Expr claim : phrases_.claims) {
      if (is_in_scope(claim)) add_new(made_.claims, claim);
    }
    for (const Expr comparison : phrases_.comparisons) generalise(comparison, true);
    for (const Expr effect : phrases_.effects) generalise(effect, false);
    for (const Witnessed& claim : witnessed_) vary(claim);
    compare_scalars();
    compare_cells();
    if (made_.provisos.size() > most_provisos) made_.provisos.resize(most_provisos);
  }

 private:
  /// `\exists second; range && body`
  struct Witnessed {
    std::vector<Expr> range;
    Expr body;
  };

  void find_scope() {
    const ir::Function& function = program_.functions[site_.function];
    const bool is_entry = site_.location == ir::Function::entry;
    if (!is_entry) {
      const std::vector<Expr> written = analysis::written_in_loop(program_, analysis::CallGraph(program_),
                                                                  analysis::LoopStructure(function), site_);
      made_.changing.insert(written.begin(), written.end());
    }
    const unsigned line = check::position_of(program_, site_).line;
    for (const Expr variable : program_.variables) {
      const ir::Variable& about = variable.variable();
      if (about.owner == ir::no_function || std::ranges::count(function.parameters, variable) != 0) {
        scope_.insert(variable);
      } else if (about.owner == site_.function && !is_entry && variable != function.result) {
        const bool is_visible = about.role == ir::Variable::Role::Source && about.declared.line <= line &&
                                line <= about.scope_end_line && !made_.changing.contains(variable);
        if (is_visible ||
            (about.role != ir::Variable::Role::Temporary && is_live(function, site_.location, variable)))
          scope_.insert(variable);
      }
    }
    if (is_entry) made_.changing = scope_;
    for (const bool changes : {true, false}) {
      for (const Expr variable : scope_) {
        const Expr remembered = ir::remembered_by(variable);
        const bool is_named = variable.variable().role == ir::Variable::Role::Source ||
                              (!remembered.empty() && made_.changing.contains(remembered));
        if (is_number(variable) && is_named && made_.changing.contains(variable) == changes &&
            made_.numbers.size() < most_numbers)
          made_.numbers.push_back(variable);
      }
    }
  }

  bool is_in_scope(Expr expr) const {
    return std::ranges::all_of(ir::variables_of(expr), [&](Expr variable) {
      return scope_.contains(variable) || variable == k_ || variable == l_;
    });
  }

  void note_read(Expr read) {
    const Element element(read);
    if (read.type().kind != ir::Type::Kind::Int || ir::is_quantified(read)) return;
    const auto is_same = [&](const Element& view) { return view.at(k_) == element.at(k_); };
    if (is_in_scope(element.at(k_)) && !mentions(element.base, k_) && !mentions(element.base, l_) &&
        views_.size() < most_views && std::ranges::none_of(views_, is_same))
      views_.push_back(element);
    if (mentions(read, k_) || mentions(read, l_)) return;
    if (is_in_scope(read)) add_new(cells_, read);
    add_new(positions_, element.index);
  }

  /// The variables of indices, and those that they are compared with or computed from.
  void find_indices() {
    for (const Expr position : positions_) {
      for (const Expr variable : ir::variables_of(position)) indices_.insert(variable);
    }
    for (size_t known = 0; std::exchange(known, indices_.size()) != indices_.size();) {
      for (const std::vector<Expr>* list : {&phrases_.comparisons, &phrases_.effects}) {
        for (const Expr relation : *list) {
          const std::vector<Expr> variables = ir::variables_of(relation);
          if (std::ranges::all_of(variables, is_number) &&
              std::ranges::any_of(variables, [&](Expr variable) { return indices_.contains(variable); }))
            indices_.insert(variables.begin(), variables.end());
        }
      }
    }
  }

  void add_cursors() {
    const std::vector<Expr>& parameters = program_.functions[site_.function].parameters;
    std::vector<Expr> pointers;
    for (const Expr variable : scope_) {
      const ir::Variable& about = variable.variable();
      const bool is_local = about.owner == site_.function && std::ranges::count(parameters, variable) == 0;
      if (variable.sort() == ir::Sort::Int && variable.type().is_pointer() &&
          about.role == ir::Variable::Role::Source && site_.location != ir::Function::entry &&
          (is_local || made_.changing.contains(variable)))
        pointers.push_back(variable);
    }
    cursors_ = find_cursors(pointers, views_);
    for (const Cursor& cursor : cursors_) {
      add_new(made_.numbers, cursor.distance);
      indices_.insert(cursor.distance);
      add_fact({Shape::Scalar, Origin::Statement, cursor.is_aligned});
    }
    // A count of what is left moves with the pointer, though no index mentions it.
    if (cursors_.empty()) return;
    indices_.insert(phrases_.counters.begin(), phrases_.counters.end());
    // What is added to a pointer, as in `end = a + n`, is an index too.
    for (const std::vector<Expr>* list : {&phrases_.comparisons, &phrases_.effects}) {
      for (const Expr relation : *list) {
        const std::vector<Expr> variables = ir::variables_of(relation);
        if (!has_reads(relation) && !std::ranges::all_of(variables, is_number))
          indices_.insert(variables.begin(), variables.end());
      }
    }
  }

  /// That a count has not moved, or has kept up with an index, tells what all the cells so far were like.
  void add_counters() {
    for (const Expr counter : phrases_.counters) {
      const auto is_in = [&](Expr position) { return mentions(position, counter); };
      if (!made_.changing.contains(counter) || std::ranges::any_of(positions_, is_in) || !cursors_.empty() ||
          !is_in_scope(counter) || site_.location == ir::Function::entry)
        continue;
      for (const Expr bound : made_.bounds) {
        if (!bound.is_constant() && !made_.can_change(bound)) continue;
        add_fact({Shape::Scalar, Origin::Statement, ir::less_equal(counter, bound)});
        add_new(made_.provisos, ir::equal(counter, bound));
      }
    }
  }

  void add_bound(std::vector<Expr>& list, Expr term) {
    ir::Linear linear = ir::Linear::of(term);
    if (abs(linear.constant) <= small_offset) linear.constant = 0;
    const bool is_plain = std::ranges::all_of(ir::variables_of(term), [&](Expr variable) {
      return std::ranges::count(made_.numbers, variable) != 0;
    });
    const bool is_negated = !linear.terms.empty() && std::ranges::all_of(linear.terms, [](const auto& part) {
      return part.second < 0;
    });
    if (is_plain && !is_negated) add_new(list, linear.to_expr());
  }

  /// The term that the comparison sets the variable against.
  void add_other_side(std::vector<Expr>& list, Expr comparison, Expr variable) {
    if (!ir::is_comparison(comparison)) return;
    const ir::Integer factor = ir::Linear::of(comparison[0]).coefficient(variable);
    const bool is_limit_of_type = abs(comparison.value()).bit_length() >= 31;
    if (abs(factor) == 1 && !is_limit_of_type)
      add_bound(list, variable - number(factor) * (comparison[0] - number(comparison.value())));
  }

  void find_bounds() {
    std::vector<Expr>& bounds = made_.bounds;
    bounds.push_back(number(0));
    for (const Expr variable : made_.numbers) {
      if (indices_.contains(variable)) bounds.push_back(variable);
    }
    for (const Expr end : range_ends_) add_new(bounds, end);
    for (const Expr position : positions_) {
      if (position.is_constant()) continue;
      add_bound(bounds, position);
      for (const auto& [term, factor] : ir::Linear::of(position).terms)
        add_bound(bounds, term * number(factor));
    }
    for (const Expr comparison : phrases_.comparisons) {
      for (const Expr variable : ir::variables_of(comparison)) {
        if (indices_.contains(variable) && variable.variable().owner == site_.function &&
            ir::Linear::of(comparison[0]).terms.size() <= 2)
          add_other_side(bounds, comparison, variable);
      }
    }
    if (bounds.size() > most_bounds) bounds.resize(most_bounds);
  }

  void add_cells_at_ends() {
    for (const Element& view : views_) {
      for (const Expr bound : made_.bounds)
        add_new(cells_, view.at(bound.is_constant() ? bound : bound - number(1)));
    }
  }

  /// A loop that skips the first or the last cell needs the contract's claim to hold there already.
  void add_facts_at_ends() {
    for (const Fact& fact : std::vector(made_.facts)) {
      if (fact.shape != Shape::Cell || !fact.within.empty()) continue;
      for (const Expr length : range_ends_) {
        if (length.is_constant() || !is_in_scope(length) || mentions(fact.body, length)) continue;
        for (const Expr end : {number(0), length - number(1)}) {
          const Expr instance = ir::substitute(fact.body, k_, end);
          add_fact({Shape::Scalar, Origin::Text, instance});
          add_fact({Shape::Scalar, Origin::Text, ir::less_equal(length, number(0)) || instance});
        }
      }
    }
  }

  /// Moves the literals that limit an index, and read nothing, out of `parts`.
  std::vector<Expr> take_range(std::vector<Expr>& parts) {
    std::vector<Expr> range;
    std::erase_if(parts, [&](Expr part) {
      if (has_reads(part) || (!mentions(part, k_) && !mentions(part, l_))) return false;
      for (const Expr index : {k_, l_}) add_other_side(range_ends_, ir::atom_of(part), index);
      range.push_back(part);
      return true;
    });
    return range;
  }

  void take_apart(Expr universal) {
    Expr body = ir::instantiate(universal, k_);
    const bool is_pair = body.is(Op::ForAll);
    if (is_pair) body = ir::instantiate(body, l_);
    if (std::ranges::any_of(reads_in(body), [&](Expr read) { return read[1] == k_; })) return;  // a frame
    std::vector<Expr> violation = ir::conjuncts_of(!body);
    const std::vector<Expr> range = take_range(violation);
    const Expr fact = !ir::all_of(violation);
    for (const Expr read : reads_in(fact)) note_read(read);
    if (!is_pair && fact.is(Op::Not) && fact[0].is(Op::ForAll)) {
      std::vector<Expr> parts = ir::conjuncts_of(!ir::instantiate(fact[0], l_));
      const std::vector<Expr> inner_range = take_range(parts);
      for (const Expr read : reads_in(ir::all_of(parts))) note_read(read);
      witnessed_.push_back({inner_range, ir::all_of(parts)});
      return;
    }
    if (ir::is_quantified(fact)) return;
    for (const Expr part : ir::conjuncts_of(fact)) {
      for (const Expr version : versions_in_scope(part))
        add_fact({is_pair ? Shape::Pair : Shape::Cell, Origin::Text, version});
    }
    if (is_pair) return;
    add_strides(range);
    add_before_updates(fact);
    Witnessed counterexample{{}, ir::substitute(!fact, k_, l_)};
    for (const Expr limit : range) counterexample.range.push_back(ir::substitute(limit, k_, l_));
    witnessed_.push_back(counterexample);
    for (const Expr version : versions_in_scope(!fact)) add_fact({Shape::Cell, Origin::Text, version});
  }

  /// A claim about every other cell, say, needs its condition on the index, and the loop's index to keep it.
  void add_strides(const std::vector<Expr>& range) {
    for (const Expr limit : range) {
      const auto is_remainder = [&](Expr node) {
        return (node.is(Op::Remainder) || node.is(Op::FloorDivide)) && mentions(node, k_);
      };
      if (!is_in_scope(limit) || std::ranges::none_of(ir::nodes_of(limit), is_remainder)) continue;
      add_new(made_.provisos, limit);
      for (const Expr variable : made_.numbers) {
        if (made_.can_change(variable))
          add_fact({Shape::Scalar, Origin::Statement, ir::substitute(limit, k_, variable)});
      }
    }
  }

  /// What a cell has to be like for the fact to hold once the loop has updated it.
  void add_before_updates(Expr fact) {
    for (const auto& [cell, value] : phrases_.updates) {
      const Expr any_cell = Element(cell).at(k_);
      const Expr before = ir::substitute(fact, any_cell, ir::substitute(value, cell, any_cell));
      if (mentions(fact, any_cell) && is_in_scope(before) && !ir::is_quantified(before))
        add_fact({Shape::Cell, Origin::Text, before});
    }
  }

  /// A number that is out of scope, such as the result, may be any that is in scope.
  std::vector<Expr> versions_in_scope(Expr formula) const {
    std::vector<Expr> foreign = ir::variables_of(formula);
    std::erase_if(foreign, [&](Expr variable) { return is_in_scope(variable); });
    if (foreign.empty()) return {formula};
    std::vector<Expr> versions;
    if (foreign.size() > 1 || !is_number(foreign[0])) return versions;
    for (const Expr variable : made_.numbers)
      add_new(versions, ir::substitute(formula, foreign[0], variable));
    return versions;
  }

  /// Whether it relates numbers, one of which the function may have computed, as the guard of an earlier loop
  /// does.
  bool is_about_progress(Expr condition) const {
    const std::vector<Expr> variables = ir::variables_of(condition);
    const std::vector<Expr>& parameters = program_.functions[site_.function].parameters;
    return std::ranges::all_of(variables, is_number) && std::ranges::any_of(variables, [&](Expr variable) {
             return made_.can_change(variable) || (variable.variable().owner == site_.function &&
                                                   std::ranges::count(parameters, variable) == 0);
           });
  }

  /// What is said of one cell may hold for a range of them.
  void generalise(Expr phrase, bool is_condition) {
    std::vector<Expr> general{phrase};
    for (const Expr read : reads_in(phrase)) {
      for (const Expr variable : ir::variables_of(read[1])) {
        if (is_number(variable)) add_new(general, ir::substitute(phrase, variable, k_));
      }
      add_new(general, ir::substitute(phrase, read, Element(read).at(k_)));
      for (const Cursor& cursor : cursors_) {
        if (read[1] == cursor.pointer) add_new(general, ir::substitute(phrase, read, cursor.array.at(k_)));
      }
    }
    for (const Expr formula : general) {
      if (!is_in_scope(formula) || ir::is_quantified(formula)) continue;
      const Shape shape = mentions(formula, k_) ? Shape::Cell : Shape::Scalar;
      const auto is_ghost = [](Expr variable) {
        return variable.sort() == ir::Sort::Int && variable.variable().role == ir::Variable::Role::Ghost;
      };
      if (std::ranges::any_of(ir::variables_of(formula), is_ghost) && !made_.can_change(formula)) continue;
      const bool sets_flag = !is_condition && !has_reads(formula) &&
                             ir::atom_of(formula)[0].is(Op::Variable) &&
                             !indices_.contains(ir::atom_of(formula)[0]);
      const Origin origin = shape == Shape::Scalar ? Origin::Statement : Origin::Text;
      add_fact({shape, origin, formula});
      if (!is_condition && !sets_flag) continue;
      add_fact({shape, origin, !formula});
      if (shape == Shape::Cell ? made_.can_change(formula) : is_about_progress(formula)) {
        add_new(made_.provisos, formula);
        add_new(made_.provisos, !formula);
      }
    }
  }

  /// A loop may build the witnesses in another array or in a part of the range, and may hold one in a
  /// variable.
  void vary(const Witnessed& claim) {
    std::vector<Expr> bodies = versions_in_scope(claim.body);
    for (size_t count = bodies.size(), i = 0; i < count && mentions(claim.body, k_); ++i) {
      for (const Expr read : reads_in(bodies[i])) {
        for (const Element& view : views_) {
          if (ir::remembered_by(read[0]).empty() && made_.can_change(view.array))
            add_new(bodies, ir::substitute(bodies[i], read, view.at(Element(read).index)));
        }
      }
    }
    if (!is_in_scope(ir::all_of(claim.range))) return;
    const Expr range = ir::all_of(claim.range);
    const Expr far_above = number(ir::Integer::power_of_two(ir::offset_bits));
    std::vector<Expr> from_start = claim.range;
    std::erase_if(from_start, [&](Expr limit) { return ir::substitute(limit, l_, far_above).is_false(); });
    for (const Expr body : bodies) {
      const Shape shape = mentions(body, k_) ? Shape::Cell : Shape::Scalar;
      const bool is_own_witness = shape == Shape::Cell && ir::substitute(body, l_, k_).is_true();
      if (ir::is_quantified(body) || !mentions(body, l_) || is_own_witness) continue;
      if (shape == Shape::Cell && !made_.can_change(body)) continue;
      add_fact({shape, Origin::Text, body, range, ir::boolean(false)});
      for (const Expr position : made_.bounds) {
        if (!made_.can_change(position) || shape == Shape::Scalar) continue;
        add_fact({shape, Origin::Text, body, ir::all_of(from_start) && ir::less(l_, position),
                  ir::boolean(false)});
        for (const Expr holder : made_.numbers) {
          for (const Expr read : reads_in(body)) {
            if (!mentions(read, l_) || indices_.contains(holder)) continue;
            add_fact({shape, Origin::Text, body, range && !ir::equal(l_, position),
                      ir::substitute(body, read, holder)});
          }
        }
      }
    }
  }

  void add_comparisons(Shape shape, Origin origin, Expr a, Expr b) {
    for (const Expr body :
         {ir::equal(a, b), ir::less(a, b), ir::less(b, a), ir::less_equal(a, b), ir::less_equal(b, a)})
      add_fact({shape, origin, body});
  }

  void compare_scalars() {
    for (const Expr a : made_.bounds) {
      for (const Expr b : made_.bounds) {
        if (a >= b || !made_.can_change(a - b)) continue;
        add_fact({Shape::Scalar, Origin::Comparison, ir::equal(a, b)});
        add_fact({Shape::Scalar, Origin::Order, ir::equal(a + number(1), b)});
        add_fact({Shape::Scalar, Origin::Order, ir::equal(a, b + number(1))});
      }
    }
    for (const Expr variable : made_.numbers) {
      if (indices_.contains(variable)) continue;
      for (const Expr cell : cells_) add_comparisons(Shape::Scalar, Origin::Comparison, variable, cell);
    }
  }

  void compare_cells() {
    for (const Element& view : views_) {
      for (const Element& other : views_) {
        if (&view < &other) add_fact({Shape::Cell, Origin::Text, ir::equal(view.at(k_), other.at(k_))});
      }
    }
    for (const Element& view : views_) {
      if (!ir::remembered_by(view.array).empty()) continue;
      add_comparisons(Shape::Cell, Origin::Comparison, view.at(k_), view.at(k_ + number(1)));
      for (const Expr variable : made_.numbers) {
        if (!indices_.contains(variable))
          add_comparisons(Shape::Cell, Origin::Comparison, view.at(k_), variable);
      }
      add_comparisons(Shape::Pair, Origin::Order, view.at(k_), view.at(l_));
      for (const Expr cell : cells_) add_comparisons(Shape::Cell, Origin::Comparison, view.at(k_), cell);
    }
    for (const Expr position : made_.bounds) {
      if (made_.can_change(position) && site_.location != ir::Function::entry)
        add_new(made_.provisos, !ir::equal(k_, position));
    }
  }

  void add_fact(const Fact& fact) {
    if (!fact.body.is_constant() && made_.facts.size() < most_facts &&
        std::ranges::count(made_.facts, fact) == 0)
      made_.facts.push_back(fact);
  }

  const ir::Program& program_;
  const Phrases& phrases_;
  ir::Site site_;
  Vocabulary& made_;
  Expr k_ = first_index(), l_ = second_index();
  std::set<Expr> scope_, indices_;
  std::vector<Element> views_;
  std::vector<Cursor> cursors_;
  std::vector<Expr> cells_, positions_, range_ends_;
  std::vector<Witnessed> witnessed_;
};

}  // namespace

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
  Builder(program, phrases, site, *this).build();
}

bool Vocabulary::can_change(Expr expr) const {
  return std::ranges::any_of(ir::variables_of(expr),
                             [&](Expr variable) { return changing.contains(variable); });
}

}  // namespace predicant::engines::templates

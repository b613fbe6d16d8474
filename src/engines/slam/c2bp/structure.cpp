// Each node is written once, below its dominator: inside the arm that leads to it, after the `if` whose arms
// meet there, or after the loop that it leaves. An arc that does not lead to what is written next becomes a
// `goto`.
#include "engines/slam/c2bp/structure.h"

#include <algorithm>
#include <utility>

#include "analysis/loops.h"

namespace predicant::engines::slam::c2bp {
namespace {

using analysis::LoopStructure;
using boolean::Kind;
using ir::LocationId;
using Arc = Sketch::Arc;
using Block = std::vector<boolean::Statement>;

constexpr LocationId none = LoopStructure::none;
/// A few statements before a `break` or `return` read best where they are.
constexpr size_t largest_exit_within_loop = 6;
/// Deeper than this, an arm that could be an `else` follows its `if` instead.
constexpr unsigned deepest_else = 16;

LoopStructure loops_of(const Sketch& sketch) {
  ir::Function skeleton;
  skeleton.locations.resize(sketch.nodes.size());
  for (LocationId node = 0; node < sketch.nodes.size(); ++node) {
    for (const Arc& arc : sketch.nodes[node].arcs) skeleton.add_edge(node, arc.target, ir::Skip{});
  }
  return LoopStructure(skeleton);
}

void append(Block& block, Block more) {
  std::ranges::move(more, std::back_inserter(block));
}

bool falls_through(const Block& block) {
  if (block.empty()) return true;
  const boolean::Statement& last = block.back();
  if (last.kind == Kind::If) return falls_through(last.body) || falls_through(last.otherwise);
  const bool is_test = last.kind == Kind::Assume || last.kind == Kind::Assert;
  return last.kind != Kind::Goto && last.kind != Kind::Return &&
         !(is_test && last.condition.op == boolean::Op::False);
}

class Writer {
 public:
  Writer(Sketch sketch, const ir::Function& function)
      : function_(function),
        loops_(loops_of(sketch)),
        nodes_(std::move(sketch.nodes)),
        places_(nodes_.size()) {
    find_dominators();
    for (const LocationId node : loops_.order()) {
      const std::string& label = function.locations[node].label;
      if (!label.empty()) used_labels_.insert(label);
      if (node != ir::Function::entry) place(node);
    }
  }

  Block run() {
    Block body;
    const LocationId last = is_bare_ending(ir::Function::exit) ? ir::Function::exit : none;
    write_sequence({ir::Function::entry}, last, body, 0);
    if (last != none && falls_through(body) && !nodes_[last].ending->values.empty())
      body.push_back(*nodes_[last].ending);
    tidy(body, true);
    return body;
  }

 private:
  struct Place {
    LocationId dominator = none;
    unsigned ways_in = 0;  ///< Without those that come round a loop.
    size_t dominated = 1;
    bool is_in_arm = false;
    bool loop_is_open = false;
    std::vector<LocationId> after_branch, after_loop;
  };

  /// Those are written anew wherever an arc leads to them.
  bool is_bare_ending(LocationId node) const {
    return nodes_[node].ending && function_.locations[node].label.empty();
  }

  void find_dominators() {
    for (const LocationId node : loops_.order()) {
      for (const Arc& arc : nodes_[node].arcs) {
        if (loops_.rank(arc.target) <= loops_.rank(node)) continue;
        Place& target = places_[arc.target];
        if (target.ways_in++ == 0) target.dominator = node;
        for (LocationId other = node; other != target.dominator;) {
          LocationId& later = loops_.rank(other) > loops_.rank(target.dominator) ? other : target.dominator;
          later = places_[later].dominator;
        }
      }
    }
    for (size_t rank = loops_.order().size(); rank-- > 1;) {
      const Place& place = places_[loops_.order()[rank]];
      places_[place.dominator].dominated += place.dominated;
    }
  }

  void place(LocationId node) {
    if (is_bare_ending(node)) return;
    Place& here = places_[node];
    LocationId left = none;
    for (LocationId head = loops_.is_head(here.dominator) ? here.dominator : loops_.enclosing(here.dominator);
         head != none && !loops_.contains(head, node); head = loops_.enclosing(head)) {
      left = head;
    }
    here.is_in_arm = here.ways_in == 1 &&
                     (left == none || (left != here.dominator && here.dominated <= largest_exit_within_loop));
    if (!here.is_in_arm)
      (left != none ? places_[left].after_loop : places_[here.dominator].after_branch).push_back(node);
  }

  /// No label of C has a `-`.
  std::string label_of(LocationId node) const {
    const std::string& own = function_.locations[node].label;
    return own.empty() ? "L-" + std::to_string(loops_.rank(node)) : own;
  }

  /// `pending` is what is yet to be written in this block, last first. `next` is what follows the block.
  void go_to(LocationId target, std::vector<LocationId>& pending, LocationId next, Block& block) {
    if (std::exchange(places_[target].is_in_arm, false)) return pending.push_back(target);
    if (target == (pending.empty() ? next : pending.back())) return;
    if (is_bare_ending(target)) return block.push_back(*nodes_[target].ending);
    used_labels_.insert(label_of(target));
    block.push_back(boolean::jump({label_of(target)}));
  }

  void follow(Arc arc, std::vector<LocationId>& pending, LocationId next, Block& block) {
    const LocationId target = arc.target;
    append(block, guarded_statements(std::move(arc)));
    go_to(target, pending, next, block);
  }

  Block arm(Arc arc, std::vector<LocationId> pending, LocationId next, unsigned depth) {
    Block block;
    follow(std::move(arc), pending, next, block);
    write_sequence(std::move(pending), next, block, depth + 1);
    return block;
  }

  /// The condition under which to take the first of two arcs. They keep the guards that it does not imply.
  static boolean::Expr take_condition(Arc& first, Arc& second) {
    if (!are_opposite(first, second)) return boolean::any();
    second.guard = boolean::constant(true);
    return std::exchange(first.guard, boolean::constant(true));
  }

  static void add_last_first(const std::vector<LocationId>& nodes, std::vector<LocationId>& pending) {
    pending.insert(pending.end(), nodes.rbegin(), nodes.rend());
  }

  void write_sequence(std::vector<LocationId> pending, LocationId next, Block& block, unsigned depth) {
    while (!pending.empty()) {
      const LocationId node = pending.back();
      pending.pop_back();
      if (!places_[node].loop_is_open) block.push_back({.labels = {label_of(node)}});
      if (loops_.is_head(node) && !std::exchange(places_[node].loop_is_open, true)) {
        write_loop(node, pending, next, block, depth);
        continue;
      }
      add_last_first(places_[node].after_branch, pending);
      std::vector<Arc>& arcs = nodes_[node].arcs;
      if (arcs.empty()) block.push_back(*nodes_[node].ending);
      if (arcs.size() == 1) follow(std::move(arcs[0]), pending, next, block);
      if (arcs.size() == 2) write_branch(node, pending, next, block, depth);
      if (arcs.size() > 2) write_switch(node, pending.empty() ? next : pending.back(), block, depth);
    }
  }

  void write_loop(LocationId head, std::vector<LocationId>& pending, LocationId next, Block& block,
                  unsigned depth) {
    add_last_first(places_[head].after_loop, pending);
    std::vector<Arc>& arcs = nodes_[head].arcs;
    const auto stays = [&](const Arc& arc) { return loops_.contains(head, arc.target); };
    if (arcs.size() != 2 || stays(arcs[0]) == stays(arcs[1])) {
      Block body;
      write_sequence({head}, head, body, depth + 1);
      return block.push_back(boolean::loop(boolean::constant(true), std::move(body)));
    }
    if (stays(arcs[1])) std::swap(arcs[0], arcs[1]);
    boolean::Statement loop = boolean::loop(take_condition(arcs[0], arcs[1]), {});
    loop.comment = arcs[0].comment;
    std::vector<LocationId> within;
    add_last_first(places_[head].after_branch, within);
    loop.body = arm(std::move(arcs[0]), std::move(within), head, depth);
    block.push_back(std::move(loop));
    follow(std::move(arcs[1]), pending, next, block);
  }

  size_t length_of(const Arc& arc) const {
    return arc.statements.size() + (places_[arc.target].is_in_arm ? places_[arc.target].dominated : 0);
  }

  void write_branch(LocationId node, std::vector<LocationId>& pending, LocationId next, Block& block,
                    unsigned depth) {
    const LocationId after = pending.empty() ? next : pending.back();
    std::vector<Arc>& arcs = nodes_[node].arcs;
    const auto is_empty = [&](const Arc& arc) { return arc.target == after && length_of(arc) == 0; };
    const bool is_deep = depth >= deepest_else;
    if (is_deep ? length_of(arcs[0]) > length_of(arcs[1]) : is_empty(arcs[0])) std::swap(arcs[0], arcs[1]);
    boolean::Statement branch = boolean::branch(take_condition(arcs[0], arcs[1]), {});
    branch.comment = arcs[0].comment;
    branch.body = arm(std::move(arcs[0]), {}, is_deep ? none : after, depth);
    if (falls_through(branch.body)) {
      branch.otherwise = arm(std::move(arcs[1]), {}, after, depth);
      return block.push_back(std::move(branch));
    }
    block.push_back(std::move(branch));
    follow(std::move(arcs[1]), pending, next, block);
  }

  void write_switch(LocationId node, LocationId after, Block& block, unsigned depth) {
    for (Arc& arc : nodes_[node].arcs) {
      if (&arc == &nodes_[node].arcs.back()) return append(block, arm(std::move(arc), {}, after, depth));
      boolean::Statement branch = boolean::branch(boolean::any(), {});
      branch.comment = arc.comment;
      branch.body = arm(std::move(arc), {}, none, depth);
      block.push_back(std::move(branch));
    }
  }

  /// Drops the labels to which nothing jumps, and the skips that only carried labels.
  void tidy(Block& block, bool needs_statement) const {
    std::vector<std::string> labels;
    for (boolean::Statement& statement : std::exchange(block, {})) {
      std::ranges::copy_if(statement.labels, std::back_inserter(labels),
                           [&](const std::string& label) { return used_labels_.contains(label); });
      if (statement.kind == Kind::Skip) continue;
      tidy(statement.body, statement.kind == Kind::If || statement.kind == Kind::While);
      tidy(statement.otherwise, false);
      statement.labels = std::exchange(labels, {});
      block.push_back(std::move(statement));
    }
    if (!labels.empty() || (needs_statement && block.empty())) block.push_back({.labels = std::move(labels)});
  }

  const ir::Function& function_;
  LoopStructure loops_;
  std::vector<Sketch::Node> nodes_;
  std::vector<Place> places_;
  std::set<std::string> used_labels_;
};

}  // namespace

std::vector<boolean::Statement> structured(Sketch sketch, const ir::Function& function) {
  return Writer(std::move(sketch), function).run();
}

}  // namespace predicant::engines::slam::c2bp

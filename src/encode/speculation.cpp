#include "encode/speculation.h"

#include "ir/build.h"

namespace predicant::encode {
namespace {

using ir::Expr;
using ir::Op;

/// Each loss costs another unrolling.
constexpr unsigned most_losses = 8;

}  // namespace

void Speculation::restart() {
  bets_.clear();
}

Expr Speculation::simplify(Expr value, ir::Type type, const Condition* condition) {
  if (!value.is(Op::Ite) || value.sort() != ir::Sort::Int || losses_ >= most_losses) return value;
  const Parts& parts = parts_of(value);
  if (parts.is_unwritten.is_false() || parts.rest.empty()) return value;
  if (!parts.has_only_constants && !type.is_pointer()) return value;
  bets_.push_back({condition, condition->formula && parts.is_unwritten, value});
  return parts.rest;
}

bool Speculation::learn_from(ir::Valuation& model) {
  for (const Bet& bet : bets_) {
    if (!model.holds(bet.lost)) continue;
    Expr read = bet.value;
    while (read.is(Op::Ite)) read = read[model.holds(read[0]) ? 1 : 2];
    read_sources_.insert(source_of(read));
    parts_.clear();
    ++losses_;
    return true;  // What follows the first loss is no real run.
  }
  return false;
}

Expr Speculation::source_of(Expr node) const {
  const auto found = sources_.find(node.is(Op::Select) ? node[0] : node);
  if (found != sources_.end()) return found->second;
  return node.is(Op::Select) ? node[0] : Expr();
}

const Speculation::Parts& Speculation::parts_of(Expr value) {
  std::vector<Expr> pending{value};
  while (!pending.empty()) {
    const Expr node = pending.back();
    if (parts_.contains(node)) {
      pending.pop_back();
    } else if (node.is(Op::Ite) && !(parts_.contains(node[1]) && parts_.contains(node[2]))) {
      pending.insert(pending.end(), {node[1], node[2]});
    } else {
      parts_.emplace(node, split(node));
    }
  }
  return parts_.at(value);
}

Speculation::Parts Speculation::split(Expr node) const {
  if (const Expr source = source_of(node); !source.empty() && !read_sources_.contains(source))
    return {ir::boolean(true), {}, true};
  if (!node.is(Op::Ite)) return {ir::boolean(false), node, node.is_constant()};
  const Parts& then = parts_.at(node[1]);
  const Parts& otherwise = parts_.at(node[2]);
  Parts parts{ir::ite(node[0], then.is_unwritten, otherwise.is_unwritten), node,
              then.has_only_constants && otherwise.has_only_constants};
  if (then.rest.empty() || otherwise.rest.empty()) {
    parts.rest = then.rest.empty() ? otherwise.rest : then.rest;
  } else if (then.rest != node[1] || otherwise.rest != node[2]) {
    parts.rest = ir::ite(node[0], then.rest, otherwise.rest);
  }
  return parts;
}

}  // namespace predicant::encode
